// Prints each Open-i train and val report's tokens, so that the text encoder trains on what the product feeds it.
import { openIStudies } from "@/bench/harness/open-i-studies";
import { reportTokens } from "@/lib/film/vision/report-tokens";
import { labelStudy } from "@/lib/report/labeller/label";

const studies = openIStudies(process.argv[2]!, "train", "val");
const tokens = studies.map((study) => [study.id, reportTokens({ ...study, labels: labelStudy(study) })]);
console.log(JSON.stringify(Object.fromEntries(tokens)));
