import type { Call } from '../../src/discord/interactions/command.ts';
import { checkMayPostIn, roleProblem } from '../../src/discord/permissions.ts';
import type { Refusal } from '../../src/rules/refusal.ts';
import { type FormValues, OPTION_NAMES, type OptionName, optionsIn } from '../../src/rules/terms.ts';
import type { GuildLookup } from '../../src/views/panel/pages.ts';
import { OPTION_KINDS } from '../../src/views/terms.ts';

// Holds terms against the server's roles and channels as they are now.

const deletedRolesIn = ({ members, actor }: Call, terms: FormValues): OptionName[] =>
  optionsIn(terms).filter(
    (name) => OPTION_KINDS[name] === 'role' && terms[name] && !members.hasRole(actor.place, terms[name]),
  );

/** For filling in a form, which can offer only what exists. */
export function withoutDeleted(call: Call, terms: FormValues): FormValues {
  const isChannelGone = terms.channel && !call.client.channels.cache.has(terms.channel);
  const gone: OptionName[] = [
    ...deletedRolesIn(call, terms),
    ...(isChannelGone ? (['channel'] as const) : []),
  ];
  return Object.fromEntries(
    optionsIn(terms).flatMap((name) => (gone.includes(name) ? [] : [[name, terms[name]]])),
  );
}

/** The terms in a form that has been sent, unless one of them was deleted while it was open, or cannot be posted in. */
export function submittedValues(call: Call): FormValues | Refusal {
  const { fields } = call.interaction;
  const terms: FormValues = Object.fromEntries(
    OPTION_NAMES.flatMap((name) => (name in fields ? [[name, fields[name]?.trim()]] : [])),
  );
  if (deletedRolesIn(call, terms).length > 0) return { refused: 'role-gone' };
  const channel = terms.channel || terms.log_channel;
  return (channel && checkMayPostIn(call, channel)) || terms;
}

export function guildLookupOf(call: Call): GuildLookup {
  const guild = call.client.guilds.cache.get(call.actor.place);
  return {
    channelName: (channel) => guild?.channels.cache.get(channel)?.name,
    problemWith({ terms, status }) {
      if (status.state === 'ended') return undefined;
      const ofChannel = checkMayPostIn(call, terms.channel ?? '');
      if (ofChannel) return ofChannel;
      if (deletedRolesIn(call, terms).length > 0) return { refused: 'role-gone' };
      const role = terms.role || terms.prize;
      const problem = role && guild && roleProblem(guild, role, null);
      return problem ? { refused: 'cannot-give', role, problem } : undefined;
    },
  };
}
