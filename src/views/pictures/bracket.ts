import {
  type Bracket,
  type BracketStanding,
  bracketStandings,
  type MatchState,
  readyMatches,
  roundOfMatch,
  roundsIn,
  slotsOf,
} from '../../rules/tournament/knockout.ts';
import { box, drawableName, label, MARGIN, PALETTE, picture, shape, type TextStyle, WIDTH } from './svg.ts';

const TOP = 104;
const CENTRE = WIDTH / 2;

interface Layout {
  wings: 1 | 2;
  margin: number;
  /** The width of the box that holds a name. */
  plate: number;
  fontSize: number;
  row: number;
  /** How far from the edge the first round stands, and the last. Those between are spaced evenly. */
  firstRound: number;
  lastRound: number;
  /** Where the line from the final rises to the champion. */
  stem: number;
}

const ONE_WING: Layout = {
  wings: 1,
  margin: MARGIN,
  plate: 410,
  fontSize: 26,
  row: 46,
  firstRound: 476,
  lastRound: 624,
  stem: 668,
};
const TWO_WINGS: Layout = {
  wings: 2,
  margin: 10,
  plate: 228,
  fontSize: 22,
  row: 42,
  firstRound: 262,
  lastRound: 354,
  stem: CENTRE,
};

/** Beyond 16 rows, the two halves face each other, since Discord shrinks a tall picture. */
const layoutFor = (size: number): Layout => (size > 16 ? TWO_WINGS : ONE_WING);

const heightOfRows = (size: number): number => layoutFor(size).row * Math.ceil(size / layoutFor(size).wings);

interface Point {
  x: number;
  y: number;
  onRight: boolean;
}

const fromEdge = (distance: number, y: number, onRight: boolean): Point => ({
  x: onRight ? WIDTH - distance : distance,
  y,
  onRight,
});

/** Where each entrant's line starts. A bye has no row. */
function startsOf(bracket: Bracket): (Point | null)[] {
  const { wings, margin, plate } = layoutFor(bracket.size);
  const lineUp = slotsOf(bracket).slice(0, -bracket.matches.length);
  const perWing = lineUp.length / wings;
  return lineUp.map((seed, index) => {
    if (seed === 'nobody') return null;
    const first = index - (index % perWing);
    const rows = lineUp.slice(first, first + perWing).filter((each) => each !== 'nobody');
    const y = TOP + (heightOfRows(bracket.size) * (rows.indexOf(seed) + 0.5)) / rows.length;
    return fromEdge(margin + plate, y, first > 0);
  });
}

function meetingOf(bracket: Bracket, id: number, upper: Point, lower: Point): Point {
  const { row, firstRound, lastRound } = layoutFor(bracket.size);
  // Between two wings there is no room for the final beside the semi-finals, so it stands above them.
  if (upper.onRight !== lower.onRight) return fromEdge(CENTRE, TOP + row / 2, false);
  const rounds = roundsIn(bracket.size);
  const step = (lastRound - firstRound) / Math.max(1, rounds - 1);
  return fromEdge(
    lastRound - (rounds - roundOfMatch(bracket, id)) * step,
    (upper.y + lower.y) / 2,
    upper.onRight,
  );
}

/** A point for each of the bracket's slots. A match with a bye shares the point of its one entrant. */
function pointsOf(bracket: Bracket): (Point | null)[] {
  const points = startsOf(bracket);
  for (const id of bracket.matches.keys()) {
    const upper = points[2 * id];
    const lower = points[2 * id + 1];
    points.push(upper && lower ? meetingOf(bracket, id, upper, lower) : (upper ?? lower ?? null));
  }
  return points;
}

const BANNER = { top: 20, height: 60, width: WIDTH - 2 * MARGIN, size: 32 };
const SEED: TextStyle = { size: 20, anchor: 'middle', bold: true };

const OUT = { line: '#4e5058', seed: '#9499a1', name: '#9499a1' };
const COLOURS: Record<BracketStanding['status'], typeof OUT> = {
  champion: { line: PALETTE.hit, seed: PALETTE.hit, name: PALETTE.hit },
  playing: { line: PALETTE.bar, seed: PALETTE.bar, name: PALETTE.text },
  out: OUT,
  withdrawn: OUT,
};

const nameOf = (names: string[], seed: number, ems: number): string =>
  drawableName(names[seed] ?? '', ems) ?? `#${seed + 1}`;

function line(from: Point, x: number, y: number, stroke: string): string {
  const d = `M${from.x} ${from.y}H${x}V${y}`;
  return shape('path', { d, stroke, fill: 'none', 'stroke-width': 4, 'stroke-linejoin': 'round' });
}

function drawEntrant(
  { seed, status }: BracketStanding,
  names: string[],
  { x, y, onRight }: Point,
  layout: Layout,
): string {
  const { plate, fontSize: size, row } = layout;
  const left = onRight ? x : x - plate;
  const indent = size * 1.8;
  return (
    box(left, y - row / 2 + 3, plate, row - 6, PALETTE.track) +
    label(`${seed + 1}`, left + indent / 2, y, { ...SEED, fill: COLOURS[status].seed }) +
    label(nameOf(names, seed, (plate - indent - 2) / size), left + indent, y, {
      size,
      fill: COLOURS[status].name,
    })
  );
}

const drawLiveMatch = ({ x, y }: Point): string =>
  shape('circle', { cx: x, cy: y, r: 10, fill: PALETTE.ground, stroke: PALETTE.lie, 'stroke-width': 5 });

const drawWinner = (seed: number, { x, y }: Point, colour: string): string =>
  shape('circle', { cx: x, cy: y, r: 17, fill: colour }) +
  label(`${seed + 1}`, x, y, { ...SEED, fill: colour === OUT.line ? PALETTE.text : PALETTE.ground });

/** Draws the lines and matches. Only an entrant's latest win shows their seed: more would crowd out the lines. */
function drawTree(bracket: Bracket, points: (Point | null)[], standings: BracketStanding[]): string[] {
  const slots = slotsOf(bracket);
  const live = readyMatches(bracket).map(({ id }) => id);
  const colourOf = (state: MatchState | undefined): string =>
    COLOURS[standings.find(({ seed }) => seed === state)?.status ?? 'out'].line;
  const lines: string[] = [];
  const marks: string[] = [];
  for (const [id, state] of bracket.matches.entries()) {
    const at = points[slots.length - bracket.matches.length + id];
    const upper = points[2 * id];
    const lower = points[2 * id + 1];
    if (!at || !upper || !lower) continue;
    const sides = [
      line(upper, at.x, at.y, colourOf(slots[2 * id])),
      line(lower, at.x, at.y, colourOf(slots[2 * id + 1])),
    ];
    // The finalists' lines share a stretch, so the winner's is drawn last.
    lines.push(...(slots[2 * id] === state ? sides.toReversed() : sides));
    if (id === bracket.matches.length - 1)
      lines.push(line(at, layoutFor(bracket.size).stem, BANNER.top + BANNER.height, colourOf(state)));
    if (live.includes(id)) marks.push(drawLiveMatch(at));
    if (typeof state === 'number' && bracket.matches.lastIndexOf(state) === id)
      marks.push(drawWinner(state, at, colourOf(state)));
  }
  return [...lines, ...marks];
}

function drawBanner(champion: BracketStanding | undefined, names: string[]): string {
  const { top, height, width, size } = BANNER;
  const text = champion ? `★ ${nameOf(names, champion.seed, width / size - 2.5)}` : '★';
  return (
    box(MARGIN, top, width, height, champion ? PALETTE.hit : PALETTE.track) +
    label(text, CENTRE, top + height / 2, {
      size,
      anchor: 'middle',
      fill: champion ? PALETTE.ground : PALETTE.faint,
    })
  );
}

/** `names` is in seed order. Seeds are drawn counted from 1. */
export function bracketSvg(bracket: Bracket, names: string[]): string {
  const standings = bracketStandings(bracket);
  const slots = slotsOf(bracket);
  const points = pointsOf(bracket);
  const entrants = standings.map((standing) => {
    const point = points[slots.indexOf(standing.seed)];
    return point ? drawEntrant(standing, names, point, layoutFor(bracket.size)) : '';
  });
  const champion = standings.find(({ status }) => status === 'champion');
  return picture(TOP + heightOfRows(bracket.size) + 20, [
    ...drawTree(bracket, points, standings),
    ...entrants,
    drawBanner(champion, names),
  ]);
}
