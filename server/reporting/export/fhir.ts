import type { SignedReport } from "@/lib/generation/report";
import { displayName } from "@/lib/imaging/patient-name";
import { xmlText } from "@/lib/xml-text";
import { latestSignature, sectionsOf, TITLE } from "./sections";
import { reportAsText } from "./text";

/** A FHIR R4 DiagnosticReport. It names the patient and the order by identifier, since it knows no FHIR server. */
export function reportAsFhir(report: SignedReport): object {
  const { studyId, signed, addenda, text } = report;
  const [{ patientId, patientName, accession, studyDate }] = signed.headers;
  const subject = {
    type: "Patient",
    identifier: patientId ? { value: patientId } : undefined,
    display: displayName(patientName ?? "") || undefined,
  };
  const accessionType = { coding: [{ system: "http://terminology.hl7.org/CodeSystem/v2-0203", code: "ACSN" }] };
  const signers = new Set([signed, ...addenda].map(({ signature }) => signature.name));
  const narrative = sectionsOf(report).map(
    (section) => `<h2>${section.heading}</h2><p>${section.text.split("\n").map(xmlText).join("<br/>")}</p>`,
  );
  return {
    resourceType: "DiagnosticReport",
    id: studyId,
    text: { status: "additional", div: `<div xmlns="http://www.w3.org/1999/xhtml">${narrative.join("")}</div>` },
    identifier: [{ system: "urn:ietf:rfc:3986", value: `urn:uuid:${signed.signature.id}` }],
    basedOn: accession
      ? [{ type: "ServiceRequest", identifier: { type: accessionType, value: accession } }]
      : undefined,
    status: addenda.length > 0 ? "appended" : "final",
    category: [{ coding: [{ system: "http://terminology.hl7.org/CodeSystem/v2-0074", code: "RAD" }] }],
    code: { coding: [{ system: "http://loinc.org", code: "18748-4" }], text: TITLE },
    subject: subject.identifier || subject.display ? subject : undefined,
    effectiveDateTime: studyDate?.slice(0, 10),
    issued: latestSignature(report).at,
    resultsInterpreter: [...signers].map((display) => ({ type: "Practitioner", display })),
    conclusion: [text.impression, ...addenda.map((addendum) => `Addendum: ${addendum.text}`)].join("\n"),
    presentedForm: [
      {
        contentType: "text/plain; charset=utf-8",
        title: TITLE,
        data: Buffer.from(reportAsText(report)).toString("base64"),
      },
    ],
  };
}
