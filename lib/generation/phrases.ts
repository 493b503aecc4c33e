interface Phrase {
  /** As it stands after "possible". Where left out, the concept's name. */
  noun?: string;
  /** For a countable noun, which takes an article in the singular. */
  plural?: string;
  /** How far a heat map may place it. */
  placed?: "side" | "zone";
  /** The usual sentence where it is certain, and where it is ruled out. */
  present?: string;
  absent?: string;
  /** The findings, symptoms and history that make its absence worth saying. */
  pertinentTo?: string[];
  /** Like every incidental finding, reports pass over it rather than deny it, so their silence rules nothing out. */
  seldomDenied?: true;
  /** Not urgent, yet a disease: the impression names it once it is likelier than not. */
  summarised?: true;
}

/** How reports word each concept. One that is missing here, such as a site's own, goes by its name. */
export const PHRASES: Record<string, Phrase | undefined> = {
  cardiomegaly: { absent: "The heart is normal in size." },
  tortuous_aorta: { present: "The thoracic aorta is tortuous." },
  atherosclerosis: { present: "There is atherosclerotic calcification of the aorta." },
  hiatal_hernia: { plural: "hiatal hernias", summarised: true },
  edema: { pertinentTo: ["cardiomegaly", "dyspnea", "leg_swelling", "hypoxia"] },
  opacity: { noun: "airspace opacity", plural: "airspace opacities", placed: "zone" },
  consolidation: { noun: "focal consolidation", placed: "zone" },
  atelectasis: { placed: "zone", seldomDenied: true },
  interstitial: { noun: "prominence of the interstitial markings", seldomDenied: true },
  bronchial_thickening: { seldomDenied: true },
  blunted_angle: { seldomDenied: true },
  dilated_aorta: { seldomDenied: true },
  enlarged_pulmonary_artery: { seldomDenied: true },
  vertebral_compression: { seldomDenied: true },
  hyperinflation: { present: "The lungs are hyperinflated.", summarised: true },
  emphysema: { summarised: true },
  low_volume: { present: "There are low lung volumes.", absent: "Lung volumes are not low." },
  granuloma: { plural: "calcified granulomas", placed: "zone" },
  nodule: {
    noun: "nodule",
    plural: "nodules",
    placed: "zone",
    pertinentTo: ["cancer_history", "smoking", "hemoptysis", "weight_loss"],
  },
  mass: { plural: "lung masses" },
  scar: { placed: "zone" },
  effusion: { plural: "pleural effusions", placed: "side" },
  pneumothorax: { plural: "pneumothoraces", placed: "side" },
  pleural_thickening: { placed: "side" },
  raised_diaphragm: { placed: "side" },
  fracture: { plural: "fractures", pertinentTo: ["trauma"] },
  spine_degeneration: {
    noun: "degenerative changes of the thoracic spine",
    present: "There are degenerative changes of the spine.",
    absent: "There are no degenerative changes of the spine.",
  },
  foreign_body: { plural: "foreign bodies" },
  bone_lesion: { plural: "bone lesions" },
  device: { plural: "medical devices" },
  central_line: { plural: "central venous catheters" },
  endotracheal_tube: { plural: "endotracheal tubes" },
  enteric_tube: { plural: "enteric tubes" },
  chest_tube: { plural: "chest tubes" },
  pacemaker: { plural: "pacemakers or defibrillators" },
  surgical_clips: { present: "There are surgical clips.", absent: "There are no surgical clips." },
};
