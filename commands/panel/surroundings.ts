import type { Call } from '../../src/discord/interactions/command.ts';
import { checkMayPostIn, roleObstacle } from '../../src/discord/permissions.ts';
import type { Refusal } from '../../src/rules/refusal.ts';
import { namesIn, TERM_NAMES, type TermName, type Terms } from '../../src/rules/terms.ts';
import type { Surroundings } from '../../src/views/panel/pages.ts';
import { TERM_KINDS } from '../../src/views/terms.ts';

// Holds terms against the server's roles and channels as they are now.

const deletedRolesIn = ({ members, actor }: Call, terms: Terms): TermName[] =>
  namesIn(terms).filter(
    (name) => TERM_KINDS[name] === 'role' && terms[name] && !members.hasRole(actor.place, terms[name]),
  );

/** For filling in a form, which can offer only what exists. */
export function withoutDeleted(call: Call, terms: Terms): Terms {
  const isChannelGone = terms.channel && !call.client.channels.cache.has(terms.channel);
  const gone: TermName[] = [...deletedRolesIn(call, terms), ...(isChannelGone ? (['channel'] as const) : [])];
  return Object.fromEntries(
    namesIn(terms).flatMap((name) => (gone.includes(name) ? [] : [[name, terms[name]]])),
  );
}

/** The terms in a form that has been sent, unless one of them was deleted while it was open, or cannot be posted in. */
export function submittedTerms(call: Call): Terms | Refusal {
  const { fields } = call.interaction;
  const terms: Terms = Object.fromEntries(
    TERM_NAMES.flatMap((name) => (name in fields ? [[name, fields[name]?.trim()]] : [])),
  );
  if (deletedRolesIn(call, terms).length > 0) return { refused: 'role-gone' };
  const channel = terms.channel || terms.log_channel;
  return (channel && checkMayPostIn(call, channel)) || terms;
}

export function surroundingsOf(call: Call): Surroundings {
  const guild = call.client.guilds.cache.get(call.actor.place);
  return {
    channelName: (channel) => guild?.channels.cache.get(channel)?.name,
    obstacleTo({ terms, status }) {
      if (status.state === 'ended') return undefined;
      const ofChannel = checkMayPostIn(call, terms.channel ?? '');
      if (ofChannel) return ofChannel;
      if (deletedRolesIn(call, terms).length > 0) return { refused: 'role-gone' };
      const role = terms.role || terms.prize;
      const obstacle = role && guild && roleObstacle(guild, role, null);
      return obstacle ? { refused: 'cannot-give', role, obstacle } : undefined;
    },
  };
}
