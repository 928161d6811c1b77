export const canvas = {
  "canvas.label": "Canvas",
} as const;
