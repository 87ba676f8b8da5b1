import { expect } from 'vitest';
import { withUpheavals } from '../../scripts/lib/upheavals.ts';
import { openHarness } from '../../src/sandbox/harness.ts';
import { buttonsOn, menusOn } from '../../src/sandbox/loopback/people.ts';
import { specComplaint } from './openapi.ts';

export function textOf({ content, embeds }) {
  const parts = embeds.flatMap(({ author, title, description, fields = [], footer }) => [
    author?.name,
    title,
    description,
    footer?.text,
    ...fields.map(({ value }) => value),
  ]);
  return [content, ...parts].filter(Boolean).join('\n');
}

export const labelsOf = (message) => buttonsOn(message).map(({ label }) => label);

/** Someone in one channel. Each action gives the text they are shown, and keeps the message in `last`. */
function memberIn(discord, person, channel) {
  async function read(sent) {
    const { message, modal } = await sent.shown;
    Object.assign(member, { sent, modal, last: message ?? member.last });
    return message ? textOf(message) : '';
  }
  const member = {
    ...person,
    person,
    in: (elsewhere) => memberIn(discord, person, elsewhere),
    sends: (line) => discord.command(person, channel, line),
    says: async (line) => read(member.sends(line)),
    opensMenu: (entry, target) => read(discord.menu(person, channel, entry, target)),
    chats: (text) => discord.say(person, channel, text),
    async presses(label, message = member.last) {
      const button = buttonsOn(message).find((candidate) => candidate.label === label);
      if (!button) throw new Error(`No [${label}] among ${labelsOf(message)}`);
      return read(discord.press(person, message, button.custom_id));
    },
    chooses: (name, message = member.last) =>
      read(discord.choose(person, message, menusOn(message)[0], name)),
    /** Sends the form that their last tap opened. */
    fills: (answers = {}) => read(discord.submit(member.sent.exchange, member.modal, answers)),
    async types(text, message = member.last) {
      const instead = await member.presses('Type a number', message);
      return member.modal ? read(discord.submit(member.sent.exchange, member.modal, text)) : instead;
    },
    /** Gives the reply to the last of them. */
    async guesses(...numbers) {
      let reply = '';
      for (const number of numbers) reply = await member.says(`/guess n ${number}`);
      return reply;
    },
    sawPrivately: () => member.last.viewer === person,
  };
  return member;
}

function furnish({ discord, addServer }, ...details) {
  const { guild, member, admin, channel } = addServer(...details);
  const general = channel('general');
  return {
    guild,
    general,
    channel,
    member: (who, ...roles) => memberIn(discord, member(who, ...roles), general),
    admin: (who) => memberIn(discord, admin(who), general),
    /** The bot's newest public message in a channel that has this in it. */
    latest: (part, channel = general) =>
      [...discord.state.messages.values()].findLast(
        (message) => message.channel === channel && !message.viewer && textOf(message).includes(part),
      ),
    has: ({ id }, role) => guild.members.get(id).roles.includes(role.id),
    /** All that the bot has said in a channel for everyone to see, oldest first. */
    said: (channel = general) =>
      [...discord.state.messages.values()]
        .filter(
          (message) => message.channel === channel && !message.viewer && message.author === discord.state.bot,
        )
        .map(textOf),
  };
}

/** A loopback Discord with one server. Any request that it or Discord's spec refuses fails the test. */
export async function openDiscord(now, onFinished, realistic = false) {
  const requests = [];
  const complaints = [];
  const scene = { requests, interfere: null, tolerated: [] };
  const harness = await openHarness({
    now,
    realistic,
    async intercept(request, proceed) {
      requests.push(request);
      const complaint = specComplaint(request);
      if (complaint) complaints.push(complaint);
      const watched = () => {
        try {
          return proceed();
        } catch (error) {
          if (!scene.tolerated.includes(error.code))
            complaints.push(`${request.path}: ${error.code} ${error.message}`);
          throw error;
        }
      };
      return scene.interfere ? scene.interfere(request, watched) : watched();
    },
  });
  const discord = withUpheavals(harness.discord);
  onFinished(async () => {
    await discord.close();
    expect(complaints).toEqual([]);
  });
  return Object.assign(scene, harness, furnish(harness, 'Test'), {
    another: (...details) => furnish(harness, ...details),
    dm: () => discord.addChannel(null, 'dm'),
  });
}
