import { createHash } from 'node:crypto';
import { SnowflakeUtil } from 'discord.js';
import { messageOf } from '../../errors.ts';
import { DAY } from '../../rules/time.ts';
import { LANGUAGES } from '../../views/languages.ts';
import type { Person, Posted } from '../loopback/model.ts';
import { menusOn, type Sent } from '../loopback/people.ts';
import { CannotSend } from '../loopback/slash.ts';
import type { Sandbox } from '../sandbox.ts';
import { completionsOf } from './completion.ts';
import type { ChatMessage, Named, Requests, Scene, Update } from './protocol.ts';

// One browser tab: it is one member in one channel, and is sent only what that member could see there.

/** The command that each reply answers. */
const origins = new WeakMap<Posted, string>();

export function chatMessageOf(message: Posted, reader: Person): ChatMessage {
  const { id, author, content, embeds, components, reactions, viewer, pinned, mentioned, channel } = message;
  const readerIds = [reader.id, ...(channel.guild?.members.get(reader.id)?.roles ?? [])];
  // An edit may bring a new picture under the old name, which a browser must not take from its cache.
  const files = message.files.map(({ name, description, data }) => ({
    name,
    description,
    url: `/files/${id}/${name}?${createHash('sha1').update(data).digest('hex')}`,
  }));
  return {
    ...{ id, author, content, embeds, components, reactions, files },
    sentAt: SnowflakeUtil.timestampFrom(id),
    origin: origins.get(message),
    isPrivate: viewer !== null,
    isPinned: pinned,
    mentionsMe: mentioned.some((one) => readerIds.includes(one)),
  };
}

export function sceneOf(
  { discord, server: { guild } }: Sandbox,
  { id, name, locale = 'en' }: Person,
  here: string,
): Scene {
  const named = (one: Named): Named => ({ id: one.id, name: one.name });
  return {
    now: discord.state.now(),
    me: { id, name, locale },
    here,
    members: [...guild.members.values()].map(({ person, roles }) => ({
      ...named(person),
      roles,
      isBot: Boolean(person.bot),
    })),
    channels: guild.channels.map(named),
    roles: guild.roles.map(named),
    languages: Object.entries(LANGUAGES).map(([code, language]) => ({ id: code, name: language.name })),
  };
}

type Handlers = {
  [Name in keyof Requests]: (
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

export function createTab(sandbox: Sandbox, send: (update: Update) => void, onSceneChanged: () => void) {
  const { discord, server } = sandbox;
  let person = sandbox.admin;
  let channel = sandbox.general;
  const isVisible = (message: Posted): boolean =>
    message.channel === channel && (message.viewer ?? person) === person;
  const showScene = (): void => send({ scene: sceneOf(sandbox, person, channel.name) });

  function visibleMessage(id: string): Posted {
    const message = discord.state.messages.get(id);
    if (!message || !isVisible(message)) throw new CannotSend('That message is no longer here.');
    return message;
  }

  async function awaitAnswer({ exchange, shown }: Sent): Promise<Posted | undefined> {
    const { modal, message } = await shown;
    if (modal) send({ form: { ...modal, token: exchange.token } });
    return message;
  }

  const handlers: Handlers = {
    look(member, where, count) {
      person = sandbox.people().find(({ name }) => name === member) ?? sandbox.admin;
      channel =
        where === 'dm'
          ? sandbox.directChannelOf(person)
          : (server.guild.channels.find(({ name }) => name === where) ?? sandbox.general);
      showScene();
      send({
        messages: sandbox
          .seenBy(person, channel)
          .slice(-count)
          .map((message) => chatMessageOf(message, person)),
      });
    },
    async send(line) {
      if (!line.startsWith('/')) return void discord.say(person, channel, line);
      const origin = `${person.name} used ${line}`;
      const reply = await awaitAnswer(discord.command(person, channel, line));
      if (!reply) return;
      // Discord shows others the command, but not its options, which may hold a private guess.
      origins.set(reply, origin.replace(/^(\S+ used \/[a-z-]+(?: [a-z]+(?= |$))?).*/s, '$1'));
      discord.state.events.emit('edited', reply);
    },
    complete: (line) => completionsOf(sandbox, person, channel, line),
    press: async (id, button) => void (await awaitAnswer(discord.press(person, visibleMessage(id), button))),
    async choose(id, menuId, value) {
      const message = visibleMessage(id);
      const menu = menusOn(message).find(({ custom_id }) => custom_id === menuId);
      if (menu) await awaitAnswer(discord.choose(person, message, menu, value));
    },
    async submit(form, answers) {
      const opener = discord.state.exchanges.get(form.token);
      if (!opener)
        throw new CannotSend(
          'This form is from before the sandbox was started again. Cancel it, and open it afresh.',
        );
      await awaitAnswer(discord.submit(opener, form, answers));
    },
    speak(language) {
      person.locale = language;
      onSceneChanged();
    },
    skip: (milliseconds) => sandbox.skip(Math.min(milliseconds, DAY)).then(onSceneChanged),
  };

  return {
    showScene,
    show: (message: Posted): unknown =>
      isVisible(message) && send({ message: chatMessageOf(message, person) }),
    async answer(request: string): Promise<void> {
      const { id, name, args } = JSON.parse(request) as { id: number; name: keyof Requests; args: never[] };
      try {
        send({ id, result: await (handlers[name] as (...args: never[]) => unknown)(...args) });
      } catch (error) {
        send({ id, problem: messageOf(error) });
      }
    },
  };
}
