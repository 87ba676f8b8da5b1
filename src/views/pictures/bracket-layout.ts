import { type Bracket, roundOfMatch, roundsIn, slotsOf } from '../../rules/tournament/bracket.ts';
import { MARGIN, WIDTH } from './svg.ts';

export const TOP = 104;
export const CENTRE = WIDTH / 2;

export interface Layout {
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

/** Discord shrinks a tall picture, so beyond 16 rows the two halves face each other. */
export const layoutFor = (size: number): Layout => (size > 16 ? TWO_WINGS : ONE_WING);

export const heightOfRows = (size: number): number =>
  layoutFor(size).row * Math.ceil(size / layoutFor(size).wings);

export interface Point {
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
  return lineUp.map((place, index) => {
    if (place === 'nobody') return null;
    const first = index - (index % perWing);
    const rows = lineUp.slice(first, first + perWing).filter((each) => each !== 'nobody');
    const y = TOP + (heightOfRows(bracket.size) * (rows.indexOf(place) + 0.5)) / rows.length;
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
export function pointsOf(bracket: Bracket): (Point | null)[] {
  const points = startsOf(bracket);
  for (const id of bracket.matches.keys()) {
    const upper = points[2 * id];
    const lower = points[2 * id + 1];
    points.push(upper && lower ? meetingOf(bracket, id, upper, lower) : (upper ?? lower ?? null));
  }
  return points;
}
