import {
  type APIButtonComponentWithCustomId,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
} from 'discord.js';
import type { TruthOrLie } from '../rules/duel/moves.ts';
import type { Pad } from '../rules/game/pad.ts';
import { type Message, type Row, whisper } from './message.ts';
import type { Translator } from './translator.ts';

export type FormName = 'edit' | 'more' | 'numbers' | 'move';
type Ending = 'stop' | 'award';
export const PLAYER_ACTIONS = ['adjust', 'block', 'unblock'] as const;
export type PlayerAction = (typeof PLAYER_ACTIONS)[number];

/** Every button and modal, with what its id carries. Old cards stay in channels for ever, so none may change. */
export interface ActionArguments {
  home: [];
  rules: [];
  stats: [];
  start: [];
  'start-at': [difficulty: string];
  custom: [];
  'custom-start': [];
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
  remind: [];
  proof: [commitment: string, secret: string, salt: string];
  board: [asker: string, by: string, period: string, page: number];
  'ask-to-forget': [];
  forget: [user: string];
  reset: [admin: string, target: string];
  cancel: [];
  host: [format: string];
  'ask-to-end': [];
  end: [];
  upcoming: [];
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
  'duel-choose': [];
  challenge: [whom: 'anyone' | 'bot' | 'member'];
  accept: [duel: string];
  decline: [duel: string];
  'duel-guess': [duel: string, round: number, number: number];
  'duel-answer': [duel: string, round: number, reply: TruthOrLie];
  peek: [duel: string];
  resign: [duel: string];
  'resign-now': [duel: string];
  rematch: [duel: string];
  tap: [tournament: string, round: number, number: number];
  panel: [page: number];
  add: [kind: string];
  'zone-then-add': [kind: string];
  item: [kind: string, id: string];
  edit: [kind: string, id: string, form: FormName];
  save: [kind: string, id: string, stamp: string];
  skip: [schedule: string, stamp: string];
  'ask-to-stop': [kind: string, id: string, ending: Ending];
  stop: [kind: string, id: string, ending: Ending];
  reroll: [tournament: string, place: number];
  settings: [];
  'edit-settings': [form: FormName];
  'save-settings': [stamp: string];
  players: [page: number];
  moderate: [action: PlayerAction];
  moderated: [action: PlayerAction];
}

export type ActionName = keyof ActionArguments;

/** The `reset` button's target when it is the whole server. */
export const EVERYONE = 'all';

/** The id of a menu whose entries each hold the id of an action. */
export const MENU_OF_ACTIONS = 'go';

/** In place of a tournament's id: whichever is the channel's latest. */
export const HERE = '';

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

export function rowsOf(...candidates: (Button | false | null)[]): Row[] {
  const buttons = candidates.filter((candidate) => candidate !== false && candidate !== null);
  return Array.from({ length: Math.ceil(buttons.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons.slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW),
  }));
}

export const disabledUnless = (isDue: boolean, one: Button): Button =>
  isDue ? one : { disabled: true, ...one };

/** The labels are not grouped, so that the longest still fit a phone. */
export const padRows = (pad: Pad, idOf: (number: number) => string): Row[] =>
  pad.flatMap((keys) =>
    rowsOf(...keys.map(({ number, isOpen }) => disabledUnless(isOpen, button(`${number}`, idOf(number))))),
  );

/** A pad on which nothing can be tapped. It keeps a second tap from landing on another button. */
export const restingPad = (pad: Pad, idOf: (number: number) => string, answer?: number): Row[] =>
  pad.flatMap((keys) =>
    rowsOf(
      ...keys.map(({ number }) =>
        disabledUnless(false, button(`${number}`, idOf(number), number === answer ? Success : Secondary)),
      ),
    ),
  );

export const actionMenu = (options: APISelectMenuOption[], placeholder?: string): Row => ({
  type: ComponentType.ActionRow,
  components: [{ type: ComponentType.StringSelect, custom_id: MENU_OF_ACTIONS, placeholder, options }],
});

export const memberMenu = (id: string, placeholder: string): Row => ({
  type: ComponentType.ActionRow,
  components: [{ type: ComponentType.UserSelect, custom_id: id, placeholder }],
});

/** A private question before something that cannot be undone. */
export const confirmation = (t: Translator, question: string, label: string, id: string): Message => ({
  ...whisper(question),
  rows: rowsOf(button(label, id, Danger), button(t('button.cancel'), actionId('cancel'))),
});

export const pagerButtons = (
  t: Translator,
  page: number,
  hasNext: boolean,
  idOf: (page: number) => string,
) => [
  page > 0 && button(t('button.previous'), idOf(page - 1)),
  hasNext && button(t('button.next'), idOf(page + 1)),
];

export const pager: (...page: Parameters<typeof pagerButtons>) => Row[] = (...page) =>
  rowsOf(...pagerButtons(...page));

export const startButton = (t: Translator): Row[] =>
  rowsOf(button(t('button.start'), actionId('start'), Primary));
