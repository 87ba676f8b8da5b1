import type { Item } from '../../engine/moderation/panel.ts';
import { optionsIn } from '../../rules/form-values.ts';
import type { PostingPermission } from '../../rules/refusal.ts';
import type { RoleProblem } from '../../rules/role-grants.ts';
import { actionId } from '../actions.ts';
import {
  actionMenu,
  button,
  COLOURS,
  Danger,
  type Message,
  privateMessage,
  type Row,
  rowsOf,
} from '../message.ts';
import { itemName, optionLine, optionText } from '../options.ts';
import { permissionNames, roleFailureLine } from '../permissions.ts';
import { channelMention, fullTime, lines, plainName, relativeTime } from '../text.ts';
import type { Translator } from '../translator.ts';
import { formButtons, formsOf } from './forms.ts';

/** Something that keeps an item from working as it should. */
export type ItemProblem =
  | { refused: 'cannot-post'; missing: PostingPermission[] }
  | { refused: 'cannot-see' | 'role-gone' }
  | { refused: 'cannot-give'; role: string; problem: RoleProblem };

export function problemLine(t: Translator, problem: ItemProblem): string {
  if (problem.refused === 'cannot-post')
    return t('panel.cannotPost', { permissions: permissionNames(t, problem.missing) });
  if (problem.refused === 'cannot-give') return roleFailureLine(t, problem.role, problem.problem);
  return t(problem.refused === 'cannot-see' ? 'panel.cannotSee' : 'panel.roleGone');
}

export function statusLine(t: Translator, { status }: Item): string | null {
  if (!('at' in status)) return status.state === 'running' ? null : t(`panel.${status.state}`);
  const when = relativeTime(status.at);
  return status.state === 'next'
    ? t('panel.next', { when })
    : `⏱️ ${t(`tournament.${status.state}`, { when })}`;
}

/** A line for each option that is set and is not in the item's heading. `longest` shortens a reward. */
export const optionLines = (t: Translator, { values, status }: Item, longest?: number): string[] =>
  optionsIn(values)
    .filter((name) => values[name] && name !== 'channel' && name !== 'format')
    .map((name) =>
      optionLine(
        t,
        name,
        name === 'when' && 'at' in status
          ? fullTime(status.at)
          : optionText(t, name, values[name] ?? '', longest),
      ),
    );

export const backButton = (t: Translator) => button(t('button.back'), actionId('panel', 0));

function itemButtons(t: Translator, item: Item): Row[] {
  const { kind, id, versionHash, values } = item;

  return [
    ...rowsOf(...formButtons(t, formsOf(item), (form) => actionId('edit', kind, id, form))),
    ...rowsOf(
      backButton(t),
      Boolean(values.repeat) && button(t('button.skip'), actionId('skip', id, versionHash)),
      kind === 'tournament' &&
        Boolean(values.prize || values.reward) &&
        button(t('button.award'), actionId('ask-to-stop', kind, id, 'award')),
      button(t('button.stop'), actionId('ask-to-stop', kind, id, 'stop')),
    ),
  ];
}

const rerollRows = (t: Translator, { id }: Item, winners: (string | null)[]): Row[] => [
  actionMenu(
    winners.map((name, index) => ({ label: plainName(t, name ?? ''), value: actionId('reroll', id, index) })),
    t('panel.reroll'),
  ),
  ...rowsOf(backButton(t)),
];

/** `winners` are those of a giveaway that has ended. */
export function itemPage(
  t: Translator,
  item: Item,
  problem: ItemProblem | undefined,
  winners: (string | null)[],
): Message {
  return {
    embed: {
      color: problem ? COLOURS.lost : COLOURS.quiet,
      title: itemName(t, item),
      description: lines(
        optionLine(t, 'channel', channelMention(item.values.channel ?? '')),
        ...optionLines(t, item),
        statusLine(t, item),
        problem && problemLine(t, problem),
      ),
    },
    rows: winners.length > 0 ? rerollRows(t, item, winners) : itemButtons(t, item),
    private: true,
  };
}

export function askToStop(t: Translator, item: Item, ending: 'stop' | 'award'): Message {
  const { kind, id, values } = item;
  const facts = { what: itemName(t, item), channel: channelMention(values.channel ?? '') };
  return {
    ...privateMessage(t(ending === 'award' ? 'panel.askToAward' : `panel.askToStop.${kind}`, facts)),
    rows: rowsOf(
      button(t(`button.${ending}`), actionId('stop', kind, id, ending), Danger),
      button(t('button.cancel'), actionId('item', kind, id)),
    ),
  };
}
