import type { Metadata } from "next";

export const metadata: Metadata = { title: "Independent review" };

export { IndependentPage as default } from "@/components/graph/independent/independent-page";
