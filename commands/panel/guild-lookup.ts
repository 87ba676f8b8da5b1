import type { Call } from '../../src/discord/interactions/command.ts';
import {
  checkMayPostIn,
  isHiddenFromBot,
  locate,
  rightsIn,
  roleProblem,
} from '../../src/discord/permissions.ts';
import { changedIn, type FormValues, optionsIn } from '../../src/rules/form-values.ts';
import { OPTION_NAMES, OPTIONS, type OptionName } from '../../src/rules/options.ts';
import type { Refusal } from '../../src/rules/refusal.ts';
import { formValuesOfServer, type ServerSettings } from '../../src/rules/server.ts';
import type { Message } from '../../src/views/message.ts';
import { type GuildLookup, settingsPage } from '../../src/views/panel/pages.ts';

// Checks form values against the server's current roles and channels.

const deletedRolesIn = ({ services, actor }: Call, values: FormValues): OptionName[] =>
  optionsIn(values).filter(
    (name) =>
      OPTIONS[name].kind === 'role' && values[name] && !services.members.hasRole(actor.place, values[name]),
  );

export const settingsPageFor = (call: Call, settings: ServerSettings): Message =>
  settingsPage(call.t, settings, call.services.now(), [
    ...deletedRolesIn(call, formValuesOfServer(settings)),
    ...(settings.deletedChannel ? (['channels'] as const) : []),
  ]);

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

/** The values in a form that has been sent, unless a role was deleted meanwhile, or a new channel cannot be posted in. */
export function submittedValues(call: Call, before: FormValues = {}): FormValues | Refusal {
  const { fields } = call.interaction;
  const values: FormValues = Object.fromEntries(
    OPTION_NAMES.flatMap((name) => (name in fields ? [[name, fields[name]?.trim()]] : [])),
  );
  if (deletedRolesIn(call, values).length > 0) return { refused: 'role-gone' };
  const { channel, log_channel } = changedIn(values, before);
  const chosen = channel || log_channel;
  if (chosen && rightsIn(call, locate(call, chosen)) === 'hidden') return { refused: 'channel-hidden' };
  return (chosen && checkMayPostIn(call, chosen)) || values;
}

export function guildLookupOf(call: Call): GuildLookup {
  const guild = call.client.guilds.cache.get(call.place);
  return {
    channelName(id) {
      const channel = guild?.channels.cache.get(id);
      return channel && (isHiddenFromBot(channel) ? call.t('panel.hiddenChannel') : `#${channel.name}`);
    },
    problemWith({ values, status, location }) {
      if (status.state === 'ended') return undefined;
      const ofChannel = checkMayPostIn(call, location);
      if (ofChannel) return ofChannel;
      if (deletedRolesIn(call, values).length > 0) return { refused: 'role-gone' };
      const role = values.role || values.prize;
      const problem = role && guild && roleProblem(guild, role, null);
      return problem ? { refused: 'cannot-give', role, problem } : undefined;
    },
  };
}
