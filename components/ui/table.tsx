import type { ReactNode } from "react";

/** Its children are the rows. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ReactNode;
}): ReactNode {
  return (
    <table aria-label={label} className="w-full text-left [&_td]:px-2 [&_td]:py-1.5">
      <thead>
        <tr className="border-b border-line-strong text-xs text-muted">
          {columns.map((column) => (
            <th key={column} scope="col" className="px-2 py-1.5 font-medium whitespace-nowrap">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="divide-y">{children}</tbody>
    </table>
  );
}
