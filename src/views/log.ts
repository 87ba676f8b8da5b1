import type { LogLine } from '../rules/log.ts';
import { namesIn } from '../rules/terms.ts';

import type { Message } from './message.ts';
import { itemName, termLine, termValue } from './terms.ts';
import { channelMention, dotted, userMention } from './text.ts';
import type { Translator } from './translator.ts';

/** Who did what, where, with each term before and after. Its mentions notify nobody. */
export function logMessage(
  t: Translator,
  { event, by, player, item, before = {}, after = {} }: LogLine,
): Message {
  const changes = namesIn(after)
    .filter((name) => (after[name] !== '' && name !== 'format') || before[name] !== undefined)
    .map((name) => {
      const values = [before[name], after[name]].flatMap((value) =>
        value === undefined ? [] : termValue(t, name, value),
      );
      return termLine(t, name, values.join(' → '));
    });
  const channel = after.channel === undefined && item?.terms.channel;
  const named = (user?: string): string => (user ? userMention(user) : t('common.someone'));
  const facts = { who: named(by), player: named(player), what: item ? itemName(t, item) : '' };
  return { content: dotted(t(`log.${event}`, facts), channel && channelMention(channel), ...changes) };
}
