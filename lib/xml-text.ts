const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** Safe as content and in a double-quoted attribute. XML 1.0 cannot hold control characters even escaped. */
export function xmlText(value: string | number | boolean): string {
  return String(value)
    .replace(/[&<>"]/g, (character) => ENTITIES[character]!)
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
}
