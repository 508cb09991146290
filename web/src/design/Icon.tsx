const PATHS = {
  up: "M12 20V5M5 11l7-7 7 7",
  down: "M12 4v15M5 13l7 7 7-7",
  "turn-left": "M18 20v-6a5 5 0 0 0-5-5H5M9 4 4 9l5 5",
  "turn-right": "M6 20v-6a5 5 0 0 1 5-5h8M15 4l5 5-5 5",
  check: "M4 13l5 5L20 6",
  info: "M2 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0M12 11v6M12 7.5v.1",
  warning: "M12 3 2 21h20zM12 10v5M12 18v.1",
  clock: "M2 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0M12 6v6l4 2",
  trophy: "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3v2a4 4 0 0 0 4 4M17 5h4v2a4 4 0 0 1-4 4M12 15v6M8 21h8",
  "sound-on": "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M18.5 5.5a9 9 0 0 1 0 13",
  "voice-on": "M3 4h18v13H11l-5 4v-4H3zM7 9h10M7 12.5h6",
  "voice-off": "M3 4h18v13H11l-5 4v-4H3zM9.5 8l5 5M14.5 8l-5 5",
  "sound-off": "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
};

export type IconName = keyof typeof PATHS;

/** Decoration: the text beside an icon, or its button's label, carries the meaning. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
