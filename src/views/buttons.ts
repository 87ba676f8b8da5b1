import { type APIButtonComponentWithCustomId, ButtonStyle, ComponentType } from 'discord.js';
import type { TruthOrLie } from '../rules/duel/moves.ts';
import { tapsPerRow } from '../rules/game/pad.ts';
import type { Row } from './message.ts';
import type { Translator } from './translator.ts';

/** Every button and modal, with what its id carries. Old cards stay in channels for ever, so none may change. */
export interface ActionArguments {
  start: [];
  ask: [owner: string, game: string];
  typed: [owner: string, game: string];
  pick: [owner: string, game: string, number: number];
  quit: [owner: string, game: string];
  'give-up': [owner: string, game: string];
  resume: [owner: string, game: string];
  again: [owner: string, game: string];
  review: [owner: string, game: string];
  'review-page': [owner: string, game: string, page: number];
  share: [owner: string, game: string];
  daily: [];
  board: [asker: string, by: string, period: string, page: number];
  forget: [user: string];
  reset: [admin: string, target: string];
  cancel: [];
  join: [tournament: string];
  begin: [tournament: string];
  enter: [tournament: string];
  entered: [tournament: string];
  standings: [tournament: string];
  'standings-page': [tournament: string, page: number];
  replace: [tournament: string, guess: number];
  unschedule: [schedule: string];
  hunt: [count: number];
  hunted: [count: number];
  'hunt-tap': [count: number, number: number];
  accept: [duel: string];
  decline: [duel: string];
  'duel-guess': [duel: string, round: number, number: number];
  'duel-answer': [duel: string, round: number, reply: TruthOrLie];
  peek: [duel: string];
  resign: [duel: string];
  rematch: [duel: string];
  tap: [tournament: string, round: number, number: number];
}

export type ActionName = keyof ActionArguments;

/** The `reset` button's target when it is the whole server. */
export const EVERYONE = 'all';

export const actionId = <Name extends ActionName>(name: Name, ...values: ActionArguments[Name]): string =>
  [name, ...values].join(':');

type Button = APIButtonComponentWithCustomId;

export const Primary = ButtonStyle.Primary;
const Secondary = ButtonStyle.Secondary;
export const Success = ButtonStyle.Success;
export const Danger = ButtonStyle.Danger;

export function button(label: string, id: string, style: Button['style'] = Secondary): Button {
  return { type: ComponentType.Button, label, custom_id: id, style };
}

const BUTTONS_PER_ROW = 5;

function inRows(buttons: Button[], perRow: number): Row[] {
  return Array.from({ length: Math.ceil(buttons.length / perRow) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons.slice(row * perRow, (row + 1) * perRow),
  }));
}

export const rowsOf = (...candidates: (Button | false)[]): Row[] =>
  inRows(
    candidates.filter((candidate) => candidate !== false),
    BUTTONS_PER_ROW,
  );

/** At most four rows. The labels are not grouped, so that the longest still fit a phone. */
export const numberRows = (numbers: number[], idOf: (number: number) => string): Row[] =>
  inRows(
    numbers.map((number) => button(`${number}`, idOf(number))),
    tapsPerRow(numbers),
  );

export function pager(t: Translator, page: number, hasNext: boolean, idOf: (page: number) => string): Row[] {
  return rowsOf(
    page > 0 && button(t('button.previous'), idOf(page - 1)),
    hasNext && button(t('button.next'), idOf(page + 1)),
  );
}

export const startButton = (t: Translator): Row[] =>
  rowsOf(button(t('button.start'), actionId('start'), Primary));
