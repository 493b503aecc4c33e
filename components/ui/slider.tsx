import { useId, type ComponentProps, type ReactNode } from "react";

interface SliderProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: ReactNode;
  value: number;
  /** The value as people read it, such as "τ = 0.70". */
  valueText?: string;
  hint?: ReactNode;
  /** Called at every step of a drag. */
  onChange(value: number): void;
  /** Called once, when the thumb is let go or a key has moved it. */
  onCommit?(value: number): void;
}

export function Slider({ label, valueText, hint, onChange, onCommit, className, ...rest }: SliderProps): ReactNode {
  const id = useId();
  // React's onChange is the DOM's `input` event; the DOM's own `change` marks the end of a gesture.
  const listenForCommit = (input: HTMLInputElement): (() => void) => {
    const commit = (): void => onCommit?.(input.valueAsNumber);
    input.addEventListener("change", commit);
    return () => input.removeEventListener("change", commit);
  };
  return (
    <div className={className}>
      <div className="flex items-baseline justify-between gap-2 text-xs">
        <label htmlFor={id} className="text-muted">
          {label}
        </label>
        <span className="whitespace-nowrap text-ink">{valueText ?? rest.value}</span>
      </div>
      <input
        ref={listenForCommit}
        id={id}
        type="range"
        min={0}
        max={1}
        step={0.01}
        aria-valuetext={valueText}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        className="block h-5 w-full cursor-pointer appearance-none disabled:cursor-default disabled:opacity-45 [&::-moz-range-thumb]:size-3 [&::-moz-range-thumb]:border-0 [&::-moz-range-thumb]:bg-accent [&::-moz-range-track]:h-1 [&::-moz-range-track]:bg-line-strong [&::-webkit-slider-runnable-track]:h-1 [&::-webkit-slider-runnable-track]:rounded-full [&::-webkit-slider-runnable-track]:bg-line-strong [&::-webkit-slider-thumb]:-mt-1 [&::-webkit-slider-thumb]:size-3 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:bg-accent"
        {...rest}
      />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-faint">
          {hint}
        </p>
      )}
    </div>
  );
}
