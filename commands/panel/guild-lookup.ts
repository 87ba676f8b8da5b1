import type { Call } from '../../src/discord/interactions/command.ts';
import { checkMayPostIn, roleProblem } from '../../src/discord/permissions.ts';
import { type FormValues, optionsIn } from '../../src/rules/form-values.ts';
import { OPTION_NAMES, OPTIONS, type OptionName } from '../../src/rules/options.ts';
import type { Refusal } from '../../src/rules/refusal.ts';
import type { GuildLookup } from '../../src/views/panel/pages.ts';

// Checks form values against the server's current roles and channels.

const deletedRolesIn = ({ members, actor }: Call, values: FormValues): OptionName[] =>
  optionsIn(values).filter(
    (name) => OPTIONS[name].kind === 'role' && values[name] && !members.hasRole(actor.place, values[name]),
  );

/** Drops deleted roles and channels from the values that prefill a form, which can offer only what exists. */
export function withoutDeleted(call: Call, values: FormValues): FormValues {
  const isChannelGone = values.channel && !call.client.channels.cache.has(values.channel);
  const gone: OptionName[] = [
    ...deletedRolesIn(call, values),
    ...(isChannelGone ? (['channel'] as const) : []),
  ];
  return Object.fromEntries(
    optionsIn(values).flatMap((name) => (gone.includes(name) ? [] : [[name, values[name]]])),
  );
}

/** Returns a submitted form's values. Refuses a role or channel that is gone, or a channel the bot cannot post in. */
export function submittedValues(call: Call): FormValues | Refusal {
  const { fields } = call.interaction;
  const values: FormValues = Object.fromEntries(
    OPTION_NAMES.flatMap((name) => (name in fields ? [[name, fields[name]?.trim()]] : [])),
  );
  if (deletedRolesIn(call, values).length > 0) return { refused: 'role-gone' };
  const channel = values.channel || values.log_channel;
  return (channel && checkMayPostIn(call, channel)) || values;
}

export function guildLookupOf(call: Call): GuildLookup {
  const guild = call.client.guilds.cache.get(call.actor.place);
  return {
    channelName: (channel) => guild?.channels.cache.get(channel)?.name,
    problemWith({ values, status }) {
      if (status.state === 'ended') return undefined;
      const ofChannel = checkMayPostIn(call, values.channel ?? '');
      if (ofChannel) return ofChannel;
      if (deletedRolesIn(call, values).length > 0) return { refused: 'role-gone' };
      const role = values.role || values.prize;
      const problem = role && guild && roleProblem(guild, role, null);
      return problem ? { refused: 'cannot-give', role, problem } : undefined;
    },
  };
}
