import {
  type APISelectMenuComponent,
  ComponentType,
  GatewayIntentBits,
  InteractionContextType,
  InteractionType,
} from 'discord.js';
import { type Answers, type Form, formData, partsOf, selectData } from './forms.ts';
import type { Gateway } from './gateway.ts';
import { channelJson, memberJson, messageJson, userJson } from './json.ts';
import { isSelect, UPLOAD_LIMIT } from './limits.ts';
import { blankMessage } from './messages.ts';
import {
  botPermissionsIn,
  type Channel,
  isClosedTo,
  type Person,
  type Posted,
  permissionsIn,
} from './model.ts';
import { CannotSend, commandData, menuData, type Resolved } from './slash.ts';
import type { Exchange, Shown, State } from './state.ts';

const FIRST_RESPONSE_TIME = 3000;

export interface Sent {
  exchange: Exchange;
  /** The first thing that the person sees. Rejects if the bot misses its three seconds or breaks a limit. */
  shown: Promise<Shown>;
  /** Delivers the same event again, as Discord may. */
  redeliver(): void;
}

const partsOn = ({ components }: Posted) => components.flatMap((row) => row.components);

export const buttonsOn = (message: Posted) =>
  partsOn(message).filter((part) => part.type === ComponentType.Button);

export const menusOn = (message: Posted) => partsOn(message).filter(isSelect);

/** What people can do, each turned into the event that Discord would send. */
export function createPeople(state: State, gateway: Gateway) {
  /** Each chosen channel comes with the member's permissions there, and the bot's. */
  function withPermissions(person: Person, data: { resolved?: Resolved }): object {
    for (const [id, json] of Object.entries(data.resolved?.channels ?? {})) {
      const chosen = state.channels.get(id);
      if (chosen)
        Object.assign(json, {
          permissions: `${permissionsIn(chosen, person)}`,
          app_permissions: `${botPermissionsIn(chosen, state.bot)}`,
        });
    }
    return data;
  }

  function whoAndWhere(person: Person, channel: Channel): object {
    const { guild } = channel;
    if (!guild) return { user: userJson(person), context: InteractionContextType.BotDM };
    const member = { ...memberJson(guild, person), permissions: permissionsIn(channel, person).toString() };
    const partial = { id: guild.id, locale: 'en-US', features: [] };
    return { guild_id: guild.id, guild: partial, member, context: InteractionContextType.Guild };
  }

  function interact(
    person: Person,
    channel: Channel,
    type: InteractionType,
    data: object,
    source?: Posted,
  ): Sent {
    if (channel.archived) throw new CannotSend('This thread is archived.');
    const id = state.newId();
    const sentAt = state.now();
    const exchange = { id, token: `token-${id}`, type, person, channel, source, sentAt } as Exchange;
    const shown = new Promise<Shown>((show, fail) => Object.assign(exchange, { show, fail }));
    const timer = setTimeout(() => {
      exchange.expired = !exchange.acknowledged;
      if (exchange.expired) exchange.fail(new CannotSend('The application did not respond.'));
    }, FIRST_RESPONSE_TIME).unref();
    shown.then(
      () => clearTimeout(timer),
      () => {},
    );
    state.exchanges.set(exchange.token, exchange);
    const event = {
      id,
      token: exchange.token,
      type,
      data: withPermissions(person, data),
      version: 1,
      application_id: state.bot.id,
      locale: person.locale ?? 'en-US',
      ...whoAndWhere(person, channel),
      channel: channelJson(channel),
      channel_id: channel.id,
      message: source && messageJson(source),
      app_permissions: botPermissionsIn(channel, state.bot).toString(),
      attachment_size_limit: UPLOAD_LIMIT,
      entitlements: [],
      authorizing_integration_owners: { 0: channel.guild?.id ?? '0' },
    };
    const deliver = (): void => {
      if (!state.interactionsEndpoint) gateway.dispatch(channel.guild, 'INTERACTION_CREATE', event);
    };
    deliver();
    return { exchange, shown, redeliver: deliver };
  }

  return {
    command: (person: Person, channel: Channel, line: string): Sent =>
      interact(person, channel, InteractionType.ApplicationCommand, commandData(state, channel, line)),

    menu: (person: Person, channel: Channel, entry: string, member: string): Sent =>
      interact(person, channel, InteractionType.ApplicationCommand, menuData(state, channel, entry, member)),

    autocomplete(person: Person, channel: Channel, line: string): Sent {
      const data = commandData(state, channel, line, { focusLast: true });
      return interact(person, channel, InteractionType.ApplicationCommandAutocomplete, data);
    },

    press(person: Person, message: Posted, customId: string): Sent {
      const data = { custom_id: customId, component_type: ComponentType.Button };
      return interact(person, message.channel, InteractionType.MessageComponent, data, message);
    },

    choose: (person: Person, message: Posted, menu: APISelectMenuComponent, name: string): Sent =>
      interact(
        person,
        message.channel,
        InteractionType.MessageComponent,
        selectData(menu, name, message.channel),
        message,
      ),

    /** Fills in the form that answered `opener`. Bare text is for its first part. */
    submit({ person, channel, source }: Exchange, form: Form, given: string | Answers): Sent {
      const answers = typeof given === 'string' ? { [partsOf(form)[0]?.label ?? '']: given } : given;
      return interact(person, channel, InteractionType.ModalSubmit, formData(form, answers, channel), source);
    },

    say(person: Person, channel: Channel, content: string): Posted {
      const message = { ...blankMessage(state, channel, null), author: person, content };
      const member = channel.guild && { ...memberJson(channel.guild, person), user: undefined };
      const { GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
      state.messages.set(message.id, message);
      state.events.emit('said', message);
      if (!channel.locked) channel.archived &&= false;
      if (isClosedTo(channel, state.bot)) return message;
      const intents = channel.guild ? GuildMessages | MessageContent : DirectMessages;
      gateway.dispatch(channel.guild, 'MESSAGE_CREATE', { ...messageJson(message), member }, intents);
      return message;
    },
  };
}
