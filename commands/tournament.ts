import {
  type Actions,
  ANY_SERVER,
  type Call,
  inReadersLanguage,
  type Reply,
  unlessRefused,
} from '../src/discord/interactions/command.ts';
import { checkMayPostIn, inviteOf, postingProblem } from '../src/discord/permissions.ts';
import { previewStop } from '../src/engine/moderation/panel.ts';
import { chooseWinners, previewReroll, rerollAward } from '../src/engine/tournament/awards.ts';
import { settleTournament } from '../src/engine/tournament/ending.ts';
import {
  guessInTournament,
  joinTournament,
  leaveTournament,
  previewEntry,
  tapInTournament,
} from '../src/engine/tournament/entering.ts';
import { asGiveaway, beginTournament, startTournament } from '../src/engine/tournament/hosting.ts';
import { podiumNotice, tournamentMeant, tournamentRef } from '../src/engine/tournament/records.ts';
import { type Standings, standingsFor } from '../src/engine/tournament/standings.ts';
import { ignoreDamage } from '../src/errors.ts';
import { type FormValues, formValuesOf } from '../src/rules/form-values.ts';
import { isExit, parseWhole } from '../src/rules/input/guess.ts';
import { type ChoiceAction, isRefusal, type Refusal } from '../src/rules/refusal.ts';
import { isGiveaway, TOURNAMENT_OPTIONS } from '../src/rules/tournament/settings.ts';
import { actionId, HERE } from '../src/views/actions.ts';
import { guessForm } from '../src/views/forms.ts';
import { privateMessage, type Question } from '../src/views/message.ts';
import { itemName } from '../src/views/options.ts';
import { askToReroll, stopQuestionText } from '../src/views/panel/item.ts';
import { rerollMessage, tournamentCard, tournamentOpening } from '../src/views/tournament/card.ts';
import { entryMessage } from '../src/views/tournament/entry.ts';
import { podiumMessage, standingsMessage } from '../src/views/tournament/standings.ts';
import { gameReply, inPlaceIfPrivate, typedGuessOf, unlessSlow } from './current-game.ts';
import {
  afterAsking,
  ask,
  option,
  options,
  person,
  required,
  stopHere,
  subcommand,
  yesOrNo,
} from './define.ts';

async function host(call: Call, values: FormValues): Promise<Reply> {
  if (values.prize && call.actor.where !== 'server')
    return { refused: 'needs-bot', invite: inviteOf(call.client) };
  // A knockout needs permission to post, since its matches are played on cards that the bot posts.
  if (values.format === 'knockout' && postingProblem(call, [])) return { refused: 'knockout-needs-posts' };
  return unlessRefused(await startTournament(call, values), ({ tournament, ticket }) =>
    inReadersLanguage(call, tournament, (t) => ({
      post: tournamentOpening(t, tournament, postingProblem(call), values.ping),
      ticket,
    })),
  );
}

const start = subcommand('command.tournament.start', {
  options: options(...TOURNAMENT_OPTIONS),
  run: (call, args) => host(call, formValuesOf(args)),
});

export const giveaway = subcommand('command.giveaway', {
  worksIn: ['server'],
  options: {
    reward: required(option('reward')),
    winners: option('winners'),
    duration: option('duration', 'command.giveaway.duration'),
    prize: option('prize', 'command.giveaway.prize'),
    ...options('required_role', 'ping'),
  },
  run: async (call, args) =>
    args.reward.trim() || args.prize
      ? (checkMayPostIn(call, call.actor.channel) ?? host(call, asGiveaway(formValuesOf(args))))
      : { refused: 'nothing-to-give' },
});

/** Acts on the tournament that a button names, or else on the one that the action means in this channel. */
const withMeant = async <Result extends Reply | Question>(
  call: Call,
  action: ChoiceAction,
  id: string | undefined,
  act: (id: string) => Promise<Result>,
): Promise<Result | Refusal> => {
  const meant = id || (await tournamentMeant(call, action));
  if (isRefusal(meant)) return meant;
  const result = await act(meant);
  return !id && isRefusal(result) && result.refused === 'tournament-over'
    ? { refused: 'no-tournament' }
    : result;
};

const join = subcommand('command.tournament.join', {
  run: (call) =>
    withMeant(call, 'join', HERE, async (id) =>
      unlessRefused(await joinTournament(call, id), (entry) => entryMessage(call.t, entry)),
    ),
});

const withStandings = (
  call: Call,
  named: string,
  show: (found: Standings) => Reply | Promise<Reply>,
  page = 0,
): Promise<Reply> =>
  withMeant(call, 'standings', named, async (id) => unlessRefused(await standingsFor(call, id, page), show));

const standings = subcommand('command.tournament.standings', {
  cost: 1,
  run: (call) =>
    withStandings(call, HERE, (found) =>
      inReadersLanguage(call, found.tournament, (t) => standingsMessage(t, found)),
    ),
});

async function endQuestion(call: Call, id: string): Promise<Question | Refusal> {
  const { t } = call;
  const subject = tournamentRef({ id });
  const item = await previewStop(call, subject);
  if (isRefusal(item)) return item;
  const { mayAward, versionHash } = item;
  const answer = (ending: 'award' | 'stop'): Question['answers'][0] => [
    t(`button.${ending}`),
    actionId('end', subject.id, ending),
  ];
  if (!mayAward)
    return {
      text: stopQuestionText(t, 'tournament', item),
      answers: [[t('button.end'), answer('stop')[1]]],
      versionHash,
    };
  const text = t('tournament.askHowToEnd', { what: itemName(t, item) });
  return { text, answers: [answer('award'), answer('stop')], versionHash };
}

async function endNow(call: Call, id: string, ending?: string): Promise<Reply> {
  const { t } = call;
  const subject = tournamentRef({ id });
  const ended = await stopHere(call, subject, ending === 'award');
  if (isRefusal(ended)) return ended;
  if (ended === 'discarded') return privateMessage(t('moderation.discarded'));

  await settleTournament(call, id);
  await chooseWinners(call, id);
  // A giveaway's result is a live card, which a job posts.
  if (isGiveaway(ended))
    return inPlaceIfPrivate(
      call,
      privateMessage(t(ending === 'award' ? 'giveaway.ending' : 'giveaway.stopped')),
    );
  const ticket = { subject, notice: podiumNotice(ended) };
  return withStandings(call, id, (found) =>
    inReadersLanguage(call, found.tournament, (shared) => ({ post: podiumMessage(shared, found), ticket })),
  );
}

const end = subcommand('command.tournament.end', {
  options: { award: yesOrNo('command.tournament.end.award') },
  run: (call, { award }) =>
    withMeant(call, 'end', HERE, async (id) => {
      // A damaged tournament has no question, and is discarded.
      const question = award === undefined && (await endQuestion(call, id).catch(ignoreDamage));
      if (question && !isRefusal(question) && question.answers.length > 1) return ask(call, question);
      return endNow(call, id, award ? 'award' : 'stop');
    }),
});

/** Only an answer to its question carries an id and an ending for certain. */
const endByTap = afterAsking<[id?: string, ending?: string]>(
  (call, id) => withMeant(call, 'end', id, (meant) => endQuestion(call, meant)),
  (call, id = '', ending) => endNow(call, id, ending),
);

const reroll = subcommand('command.tournament.reroll', {
  cost: 1,
  options: { player: person('command.tournament.reroll.player') },
  async run(call, { player }) {
    const id = await tournamentMeant(call, 'reroll-in', player?.user);
    const rerolled = isRefusal(id) ? id : await rerollAward(call, id, player?.user);
    return unlessRefused(rerolled, (done) =>
      inReadersLanguage(call, done.tournament, (t) => rerollMessage(t, done)),
    );
  },
});

const rerollFromMenu = afterAsking<[id: string, player: string]>(
  async (call, id, player) =>
    unlessRefused(await previewReroll(call, id, player || undefined), (found) =>
      askToReroll(call.t, found, actionId('reroll-in', id, player)),
    ),
  async (call, id, player) =>
    unlessRefused(await rerollAward(call, id, player || undefined), (done) => ({
      update: { ...rerollMessage(call.t, done), private: true },
    })),
);

async function joinByButton(call: Call, id: string): Promise<Reply> {
  const { t } = call;
  return unlessRefused(await joinTournament(call, id), (entry) => {
    const message = entryMessage(t, entry);
    // Open the guess form at once: an entry with no guess cannot win a giveaway, and the entrant might never notice.
    if (entry.kind === 'knockout' || entry.tournament.format !== 'closest' || entry.pick !== null)
      return message;
    const form = guessForm(t, actionId('entered', id), entry.tournament.gameSettings, 'tournament');
    return { modal: form, otherwise: message };
  });
}

async function openGuessForm(call: Call, id: string): Promise<Reply> {
  const { t } = call;
  const found = await unlessSlow(previewEntry(call, id));
  if (isRefusal(found)) return found;
  if (found && (found.kind === 'knockout' || found.position.status !== 'playing'))
    return entryMessage(t, found);
  const range =
    found && (found.tournament.open ?? found.position.progress?.open ?? found.tournament.gameSettings);
  return { modal: guessForm(t, actionId('entered', id), range, 'tournament') };
}

async function submitGuessForm(call: Call, id: string): Promise<Reply> {
  const typed = typedGuessOf(call);
  const outcome = isExit(typed) ? leaveTournament(call, id) : guessInTournament(call, id, parseWhole(typed));
  return gameReply(call, await outcome);
}

export const tournamentCommands = [start, join, standings, end, reroll];

export const tournamentActions = {
  host: { worksIn: ANY_SERVER, run: (call, format) => host(call, { format }) },
  'ask-to-end': { worksIn: ANY_SERVER, run: endByTap },
  end: { worksIn: ANY_SERVER, run: endByTap },
  'reroll-in': { cost: 1, run: rerollFromMenu },
  join: { run: (call, id) => withMeant(call, 'join', id, (meant) => joinByButton(call, meant)) },
  leave: { run: async (call, id) => gameReply(call, await leaveTournament(call, id)) },
  'guess-in': {
    run: async (call, id, guess) => gameReply(call, await guessInTournament(call, id, Number(guess))),
  },
  enter: { opensForm: true, run: openGuessForm },
  entered: { run: submitGuessForm },
  replace: {
    run: async (call, id, guess) =>
      gameReply(call, await guessInTournament(call, id, parseWhole(guess), true)),
  },
  tap: {
    run: async (call, id, round, number) =>
      gameReply(call, await tapInTournament(call, id, Number(round), Number(number))),
  },
  begin: {
    run: async (call, id) =>
      unlessRefused(await beginTournament(call, id), ({ tournament, ticket }) =>
        inReadersLanguage(call, tournament, (t) => ({ update: tournamentCard(t, tournament), ticket })),
      ),
  },
  standings: {
    cost: 1,
    run: (call, id) =>
      withStandings(call, id, (found) => ({ ...standingsMessage(call.t, found), private: true })),
  },
  // A public podium stays as it is: the next page is a private copy, which is then edited for later pages.
  'standings-page': {
    cost: 1,
    run: (call, id, page) =>
      withStandings(
        call,
        id,
        (found) => inPlaceIfPrivate(call, { ...standingsMessage(call.t, found), private: true }),
        Number(page),
      ),
  },
} satisfies Actions;
