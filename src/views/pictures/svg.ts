/** Drawn at twice a phone's width, so 26 here reads as 13 there. A user's name must pass through `drawableName`. */
export const WIDTH = 720;
export const MARGIN = 28;
export const FONT_FAMILY = 'DejaVu Sans';

/** Each picture brings its own dark ground, so it looks the same on both of Discord's themes. */
export const INK = {
  ground: '#1e1f22',
  track: '#2f3136',
  text: '#f2f3f5',
  faint: '#b5bac1',
  bar: '#7983f5',
  doubtful: '#474d8f',
  hit: '#43c977',
  lie: '#f0b232',
};

const rounded = (value: number): number => Math.round(value * 10) / 10;

export function shape(name: string, attributes: Record<string, string | number>, inner = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => `${key}="${typeof value === 'number' ? rounded(value) : value}"`,
  );
  return `<${name} ${written.join(' ')}>${inner}</${name}>`;
}

export const box = (x: number, y: number, width: number, height: number, fill: string): string =>
  shape('rect', { x, y, width, height, fill, rx: Math.min(6, height / 3, width / 2) });

export interface Lettering {
  size?: number;
  fill?: string;
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
}

/** `y` is the middle of the line. */
export function label(text: string, x: number, y: number, lettering: Lettering = {}): string {
  const { size = 26, fill = INK.text, anchor = 'start', bold = false } = lettering;
  const font = { 'font-size': size, 'font-weight': bold ? 700 : 400, 'text-anchor': anchor };
  return shape('text', { x, y: y + size * 0.36, fill, ...font }, text);
}

/** Enough room for digits in the bold face. */
export const widthOf = (text: string, size = 26): number => text.length * size * 0.7;

export function picture(tallness: number, parts: string[]): string {
  const height = Math.ceil(tallness);
  const ground = shape('rect', { width: WIDTH, height, rx: 20, fill: INK.ground });
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width: WIDTH, height, 'font-family': FONT_FAMILY };
  return shape('svg', frame, ground + parts.join(''));
}
