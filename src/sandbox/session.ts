import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type APILabelComponent, ComponentType, Locale } from 'discord.js';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { parseDuration } from '../rules/input/duration.ts';
import { parseWhole } from '../rules/input/guess.ts';
import { DAY, SECOND } from '../rules/time.ts';
import { PRIORITIES } from '../store/jobs.ts';
import { LANGUAGES, languageOf } from '../views/languages.ts';
import { duration } from '../views/text.ts';
import { english } from '../views/translator.ts';
import { inProcessBot, openHarness, type Server } from './harness.ts';
import { type Answers, type Form, filledIn, optionIn, partsOf } from './loopback/forms.ts';
import type { Loopback } from './loopback/index.ts';
import type { Channel, Person, Posted } from './loopback/model.ts';
import { buttonsOn, menusOn, type Sent } from './loopback/people.ts';
import { CannotSend } from './loopback/slash.ts';
import type { Exchange, State } from './loopback/state.ts';

/** A form that the person at the keyboard is filling in. */
interface OpenForm {
  form: Form;
  take(line: string): Sent | 'open' | 'closed';
}

/** What a part holds as the form opens, by the names that a person sees. */
export function shownIn(part: APILabelComponent, state: State): string {
  const { component } = part;
  const options = component.type === ComponentType.StringSelect ? component.options : [];
  const roles = state.guilds.flatMap((guild) => guild.roles);
  const nameOf = (value: string): string =>
    options.find((option) => option.value === value)?.label ??
    (state.channels.get(value) ?? roles.find(({ id }) => id === value))?.name ??
    value;
  return filledIn(part).map(nameOf).join(', ');
}

function partText(part: APILabelComponent, state: State): string {
  const { label, description, component } = part;
  const choices =
    component.type === ComponentType.StringSelect ? component.options.map((one) => one.label) : [];
  const notes = [description, ...choices].flatMap((note) => (note ? `\n      ${note}` : []));
  return `  ${label} = ${shownIn(part, state)}${notes.join('')}`;
}

function openForm(discord: Loopback, opener: Exchange, form: Form, print: (text: string) => void): OpenForm {
  const parts = partsOf(form);
  const [only] = parts.length === 1 ? parts : [];
  const answers: Answers = {};
  print(
    only
      ? `A form opens: ${only.label}. Type your answer, or nothing to close it.`
      : `A form opens: ${form.title}\n${parts.map((part) => partText(part, discord.state)).join('\n')}\nType "label = answer" for each change, and then "send" or "close".`,
  );

  function fill(line: string): Sent | 'open' {
    if (line === 'send') return discord.submit(opener, form, answers);
    const [, name = '', answer = ''] = /^(.+?)\s*=\s*(.*)$/.exec(line) ?? [];
    const part = parts.find(
      ({ label, component }) =>
        name && (label.toLowerCase().startsWith(name.toLowerCase()) || component.custom_id === name),
    );
    if (!part) throw new CannotSend('Type "label = answer", "send" or "close".');
    answers[part.label] = answer;
    return 'open';
  }

  return {
    form,
    take(line) {
      if (only) return line === '' ? 'closed' : discord.submit(opener, form, line);
      try {
        return line === 'close' ? 'closed' : fill(line);
      } catch (error) {
        if (!(error instanceof CannotSend)) throw error;
        print(error.message);
        return 'open';
      }
    },
  };
}

const SANDBOX_HELP = `  /guess start min:1 max:50   any command; /guess help is the way in
  /guess n 25                 options go by name or in order; quote spaces: when:"fri 20:00"
  25                          a bare number is a guess too
  /guess duel guess-bot       a duel against the bot
  press Play                  the newest button with that label
  choose Stats                an entry of the newest menu that has it
  as bob                      be someone else (ada is an admin; anyone new is not)
  language de                 set the language of your Discord
  in #games                   go to another channel, or: in dm
  say 42                      chat, which plays a race
  skip 5m                     jump ahead in time
  help, quit`;

export const SANDBOX_WELCOME = `This is the real bot, on a stand-in for Discord that runs on this machine. Its games are not kept.
${SANDBOX_HELP}
`;

const LONGEST_SKIP = 400 * DAY;
/** A skip goes in steps, so that one deadline can lead to the next. */
const SKIP_STEPS = { most: 150, shortest: 5 * SECOND };
/** Chat has no reply to wait for, so this is how long it is given to reach the bot. */
const CHAT_TRAVEL_TIME = 100;

interface Props {
  discord: Loopback;
  server: Server;
  print(text: string): void;
  /** Moves the clock on, while the bot does what falls due. */
  advance(milliseconds: number): Promise<void>;
  /** Resolves when the bot has nothing left to do. */
  catchUp(): Promise<void>;
}

/** One server, and a person at the keyboard who can be anyone in it. */
function createSession({ discord, server, print, advance, catchUp }: Props) {
  const { guild } = server;
  const directChannels = new Map<Person, Channel>();
  let person = server.admin('ada');
  let channel: Channel | null = server.channel('general');
  server.role('hosts', 2);
  server.role('champion', 1);
  server.role('finder', 1);
  server.role('players', 1, [], { mentionable: true });
  let form: OpenForm | null = null;

  function here(): Channel {
    if (channel) return channel;
    const direct = directChannels.get(person) ?? discord.addChannel(null, 'dm');
    directChannels.set(person, direct);
    return direct;
  }

  async function awaitAnswer({ exchange, shown }: Sent): Promise<void> {
    const { modal } = await shown;
    if (modal) form = openForm(discord, exchange, modal, print);
  }

  const newestFirst = (): Posted[] =>
    [...discord.state.messages.values()]
      .filter((message) => message.channel === here() && (message.viewer ?? person) === person)
      .reverse();

  function press(label: string): Sent {
    for (const message of newestFirst()) {
      const button = buttonsOn(message).find((one) => one.label?.toLowerCase() === label.toLowerCase());
      if (button?.disabled) throw new CannotSend(`(${label}) is disabled.`);
      if (button) return discord.press(person, message, button.custom_id);
    }
    throw new CannotSend(`There is no [${label}] button here.`);
  }

  function choose(name: string): Sent {
    for (const message of newestFirst()) {
      const menu = menusOn(message).find(
        (one) => one.type !== ComponentType.StringSelect || optionIn(one, name),
      );
      if (menu) return discord.choose(person, message, menu, name);
    }
    throw new CannotSend(`No menu here has ${name}.`);
  }

  function become(name: string): void {
    const known = [...guild.members.values()].find(
      (member) => member.person.name === name && !member.person.bot,
    );
    person = known?.person ?? server.member(name);
  }

  function speak(wanted: string): void {
    const fits = (name: string): boolean => name.toLowerCase() === wanted.toLowerCase();
    const locales = [...Object.keys(LANGUAGES), ...Object.values(Locale)];
    const locale = locales.find((one) => fits(one) || fits(LANGUAGES[one]?.name ?? ''));
    if (!locale) throw new CannotSend(`Choose a language from: ${Object.keys(LANGUAGES).join(', ')}.`);
    person.locale = locale;
    print(`The bot now speaks ${LANGUAGES[languageOf(locale)]?.name} to ${person.name}.\n`);
  }

  function goTo(name: string): void {
    const wanted = name.replace(/^#/, '');
    const known = guild.channels.find((one) => one.name === wanted);
    channel = name.toLowerCase() === 'dm' ? null : (known ?? server.channel(wanted));
  }

  async function skip(text: string): Promise<void> {
    const total = parseDuration(text);
    if (!(total > 0 && total <= LONGEST_SKIP))
      throw new CannotSend('Say how far, up to 400d: skip 30s, 5m, 2h or 1d.');
    print(`⏩ ${duration(english, total)} later\n`);
    const step = Math.max(SKIP_STEPS.shortest, Math.ceil(total / SKIP_STEPS.most));
    for (let left = total; left > 0; left -= step) await advance(Math.min(step, left));
  }

  async function say(text: string): Promise<void> {
    discord.say(person, here(), text);
    await sleep(CHAT_TRAVEL_TIME);
  }

  const verbs: Record<string, (rest: string) => Promise<void> | void> = {
    press: (label) => awaitAnswer(press(label.replace(/^\[(.*)\]$/, '$1'))),
    choose: (name) => awaitAnswer(choose(name)),
    as: (name) => become(name.replace(/^@/, '')),
    language: speak,
    in: goTo,
    say,
    skip,
  };

  async function carryOut(line: string): Promise<void> {
    const inHand = form;
    form = null;
    if (line.startsWith('/')) return awaitAnswer(discord.command(person, here(), line));
    if (inHand) {
      const next = inHand.take(line);
      if (next === 'open') form = inHand;
      else if (next !== 'closed') await awaitAnswer(next);
      return;
    }
    if (line === '') return;
    const guess = parseWhole(line);
    if (!Number.isNaN(guess))
      return awaitAnswer(discord.command(person, here(), `/guess n ${BigInt(guess)}`));
    const [, verb = '', rest = ''] = /^(\S+)\s*(.*)$/.exec(line) ?? [];
    const act = Object.hasOwn(verbs, verb.toLowerCase()) ? verbs[verb.toLowerCase()] : undefined;
    if (act && rest) return act(rest);
    print(
      `${verb === 'help' ? 'You can type:' : 'That is not something the sandbox knows. You can type:'}\n${SANDBOX_HELP}\n`,
    );
  }

  return {
    prompt: (): string => (form ? 'form> ' : `${person.name} in ${channel ? `#${channel.name}` : 'a DM'}> `),
    openForm: (): Form | undefined => form?.form,
    async take(line: string): Promise<void> {
      try {
        await carryOut(line);
      } catch (error) {
        if (!(error instanceof CannotSend)) throw error;
        print(`${error.message}\n`);
      }
      await catchUp();
    },
  };
}

interface SandboxOptions extends Pick<Services, 'now' | 'dice'> {
  registry: Registry;
  dataFolder: string;
  print(text: string): void;
}

/** A session with the real bot, whose database is in `dataFolder`. */
export async function openSandbox({ registry, dataFolder, print, dice, now }: SandboxOptions) {
  const harness = await openHarness({ now });
  const { discord, clock } = harness;
  const bot = inProcessBot(harness, {
    databaseUrl: `sqlite://${join(dataFolder, 'sandbox.sqlite')}`,
    registry,
    dice,
    typedGuesses: true,
    log: createLog('warn'),
    onFault: (fault) => print(fault.message),
  });
  const server = harness.addServer('Sandbox');
  const session = createSession({ discord, server, print, advance, catchUp: bot.catchUp });
  const store = await bot.start();

  /** The clock stops at each job on its way, or a long skip would look to a schedule like an outage. */
  async function advance(milliseconds: number): Promise<void> {
    await bot.catchUp();
    for (let left = milliseconds; left > 0; ) {
      const from = clock.now();
      const pages = await Promise.all(PRIORITIES.map((priority) => store.dueJobs(priority, from + left)));
      const step = Math.min(left, ...pages.flat().map(({ dueAt }) => Math.max(dueAt - from, SECOND)));
      clock.skipped += step;
      left -= step;
      await bot.catchUp();
    }
  }

  return { session, state: discord.state, close: () => bot.stop().then(discord.close) };
}
