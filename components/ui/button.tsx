import type { LucideIcon } from "lucide-react";
import { memo, type ComponentProps, type ReactNode } from "react";
import { twMerge } from "tailwind-merge";

const VARIANTS = {
  primary: "border-accent bg-accent text-canvas not-disabled:hover:brightness-110",
  secondary: "border-line-strong/60 bg-raised text-ink not-disabled:hover:border-faint",
  ghost: "border-transparent text-muted not-disabled:hover:bg-raised not-disabled:hover:text-ink",
  danger: "border-danger/50 text-danger not-disabled:hover:bg-danger/10",
};
const SIZES = { sm: "h-6 gap-1 px-2 text-xs", md: "h-8 gap-1.5 px-3 text-sm" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** For links and labels that should look like a button. */
export function buttonClass({ variant = "secondary", size = "md", className }: ButtonLook = {}): string {
  return twMerge(
    "inline-flex shrink-0 items-center justify-center rounded border font-medium whitespace-nowrap disabled:opacity-45",
    "aria-pressed:border-accent/70 aria-pressed:bg-accent/15 aria-pressed:text-accent!",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

/** An icon is several elements deep, and most buttons render again with every step of a slider. */
const ButtonIcon = memo(function ButtonIcon({ icon: Icon, small }: { icon: LucideIcon; small: boolean }): ReactNode {
  return <Icon aria-hidden className={small ? "size-3.5 shrink-0" : "size-4 shrink-0"} />;
});

type ButtonProps = ComponentProps<"button"> & ButtonLook & { icon?: LucideIcon };

/** Give `aria-pressed` to make a toggle. */
export function Button({ variant, size, className, icon, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={buttonClass({ variant, size, className })} {...rest}>
      {icon && <ButtonIcon icon={icon} small={size === "sm"} />}
      {children}
    </button>
  );
}

/** `label` is both the tooltip and the accessible name. */
export function IconButton({
  label,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  const square = twMerge("aspect-square px-0", className);
  return <Button variant="ghost" aria-label={label} title={label} className={square} {...rest} />;
}
