import { channelMention } from 'discord.js';
import type { Item, ManagedKind } from '../../engine/moderation/panel.ts';
import { type ItemDescription, optionsIn } from '../../rules/form-values.ts';
import type { OptionName } from '../../rules/options.ts';
import type { PostingPermission } from '../../rules/refusal.ts';
import type { RoleProblem } from '../../rules/role-grants.ts';
import { actionId } from '../actions.ts';
import { actionMenu, button, COLOURS, type Message, type Question, type Row, rowsOf } from '../message.ts';
import { itemName, optionLine, optionText } from '../options.ts';
import { permissionNames, roleFailureLine } from '../permissions.ts';
import { fullTime, lines, plainName, relativeTime, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';
import { formButtons, formsOf } from './forms.ts';

/** Something that keeps an item from working as it should. */
export type ItemProblem =
  | { refused: 'cannot-post'; missing: PostingPermission[] }
  | { refused: 'cannot-see' | 'role-gone' | 'timed-out' }
  | { refused: 'cannot-give'; role: string; problem: RoleProblem };

export function problemLine(t: Translator, problem: ItemProblem): string {
  if (problem.refused === 'cannot-post')
    return t('panel.cannotPost', { permissions: permissionNames(t, problem.missing) });
  if (problem.refused === 'cannot-give') return roleFailureLine(t, problem.role, problem.problem);
  if (problem.refused === 'timed-out') return t('setUp.timedOut');
  return t(problem.refused === 'cannot-see' ? 'panel.cannotSee' : 'panel.roleGone');
}

function statusLine(t: Translator, { status, isUnreachable }: Item): string | null {
  if (isUnreachable) return null;
  if (!('at' in status)) return status.state === 'running' ? null : t(`panel.${status.state}`);
  const when = relativeTime(status.at);
  return status.state === 'next'
    ? t('panel.next', { when })
    : `⏱️ ${t(`tournament.${status.state}`, { when })}`;
}

/** A line for each option that is set and is not in the item's heading.  */
function optionLines(t: Translator, { values, status }: Item): string[] {
  const textOf = (name: OptionName): string =>
    name === 'when' && 'at' in status ? fullTime(status.at) : optionText(t, name, values[name] ?? '');
  return optionsIn(values)
    .filter((name) => values[name] && name !== 'channel' && name !== 'format')
    .map((name) => optionLine(t, name, textOf(name)));
}

export const backButton = (t: Translator) => button(t('button.back'), actionId('panel', 0));

function itemButtons(t: Translator, item: Item): Row[] {
  const { kind, id, versionHash, values } = item;

  return [
    ...rowsOf(
      ...formButtons(t, formsOf(item), (form) => actionId('edit', kind, id, form)),
      item.mayRepeat && button(t('option.repeat'), actionId('repeat', id)),
    ),
    ...rowsOf(
      backButton(t),
      Boolean(values.repeat) && button(t('button.skip'), actionId('skip', id, versionHash)),
      kind === 'tournament' &&
        Boolean(values.prize || values.reward) &&
        button(t('button.award'), actionId('stop', kind, id, 'award')),
      button(t('button.stop'), actionId('stop', kind, id, 'stop')),
    ),
  ];
}

function rerollRows(t: Translator, { id }: Item, winners: (string | null)[]): Row[] {
  const entries = winners.map((name, index) => ({
    label: `${index + 1}. ${plainName(t, name ?? '')}`,
    value: actionId('reroll', id, index),
  }));
  return [...(entries.length > 0 ? [actionMenu(entries, t('panel.reroll'))] : []), ...rowsOf(backButton(t))];
}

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
    rows: item.status.state === 'ended' ? rerollRows(t, item, winners) : itemButtons(t, item),
    private: true,
  };
}

const itemFacts = (t: Translator, item: ItemDescription) => ({
  what: itemName(t, item),
  channel: channelMention(item.values.channel ?? ''),
});

export const stopQuestionText = (t: Translator, kind: ManagedKind, item: ItemDescription): string =>
  t(`panel.askToStop.${kind}`, itemFacts(t, item));

export function askToStop(t: Translator, item: Item, ending: 'stop' | 'award'): Question {
  const { kind, id, versionHash } = item;
  return {
    text: ending === 'award' ? t('panel.askToAward', itemFacts(t, item)) : stopQuestionText(t, kind, item),
    answers: [[t(`button.${ending}`), actionId('stop', kind, id, ending)]],
    versionHash,
    back: actionId('item', kind, id),
  };
}

export const askToReroll = (
  t: Translator,
  { name, versionHash }: { name: string | null; versionHash: string },
  action: string,
): Question => ({
  text: t('panel.askToReroll', { name: safeName(t, name ?? '') }),
  answers: [[t('button.reroll'), action]],
  versionHash,
});
