/**
 * Every word that a player reads, as ICU messages. Each is a whole sentence or a label that stands alone,
 * since other languages order and inflect the parts differently. A number is `{n, number}` or a plural.
 *
 * Unless a comment says otherwise:
 * - {when} is a time that Discord writes for each reader, as "in 2 hours" or "5 minutes ago". {day} is a date.
 * - An argument named after a command, such as {start} or {status}, is that command as a link.
 * - {role} and {channel} are mentions, and {name} is a person of any gender. None can be inflected.
 * - {secret} with no type is a number, written just as it was hashed.
 * - What stands in backticks is typed by people, and stays as it is.
 */
export const en = {
  // Shared
  // Stands in for a name that is blank or has been deleted.
  'common.someone': 'Someone',
  'common.page': 'Page {page, number}',
  'common.guesses': '{guesses, plural, one {# guess} other {# guesses}}',
  'common.apology':
    'Sorry, something went wrong on my side and I could not save that. Please try again: {status} shows where you stand.',
  'common.notSure':
    'Sorry, I lost touch with my database and am not sure whether that was saved. Look at {status} before you try again.',

  // These are joined, as in "1 hour 30 minutes", and fill {duration} and {wait}. They are never inflected further.
  'duration.days': '{count, plural, one {# day} other {# days}}',
  'duration.hours': '{count, plural, one {# hour} other {# hours}}',
  'duration.minutes': '{count, plural, one {# minute} other {# minutes}}',
  'duration.seconds': '{count, plural, one {# second} other {# seconds}}',

  // Buttons
  // Keep these short: a phone shows three or four in a row. Start begins a solo game, and Guess is a verb.
  'button.start': 'Start',
  'button.play': 'Play',
  // Opens the form for a guess.
  'button.type': 'Type a number',
  // Short for the daily puzzle.
  'button.daily': 'Daily',
  'button.duel': 'Duel',
  'button.leaderboard': 'Leaderboard',
  'button.rules': 'Rules',
  // Opens the panel for a server's managers.
  'button.setUp': 'Set up',
  // Opens the bot's first card.
  'button.home': 'Home',
  // Shows the evidence that a secret number was never changed.
  'button.proof': 'Proof',
  'button.remindMe': 'Remind me',
  // Whom to duel: whoever accepts first, or the bot.
  'button.anyone': 'Anyone',
  'button.practise': 'Play against me',
  'button.end': 'End it',
  // The panel's buttons. Move gives something another channel, and Skip next leaves out a schedule's next run.
  'button.edit': 'Edit',
  // Two more forms: one with the rest of the options, and one with the range, the lives and the scoring.
  'button.more': 'More',
  'button.numbers': 'Numbers',
  'button.move': 'Move',
  'button.skip': 'Skip next',
  'button.stop': 'Stop',
  // Ends a giveaway early, and gives its prize.
  'button.award': 'Draw now',
  // Passes a winner's prize to the next in the standings.
  'button.reroll': 'Reroll',
  'button.back': 'Back',
  'button.continue': 'Continue',
  'button.tryAgain': 'Try again',
  'button.settings': 'Settings',
  'button.players': 'Players',
  'button.adjust': 'Adjust points',
  'button.block': 'Block',
  'button.unblock': 'Unblock',
  'button.giveUp': 'Give up',
  'button.keepPlaying': 'Keep playing',
  'button.playAgain': 'Play again',
  // Opens the analysis of a finished game.
  'button.review': 'Review',
  'button.share': 'Share',
  // The ranking of today's daily puzzle.
  'button.todaysTable': "Today's table",
  // Under someone's shared result: opens the daily puzzle.
  'button.tryIt': 'Try it',
  'button.join': 'Join',
  // Enters a giveaway.
  'button.enter': 'Enter',
  // For the host: starts a waiting tournament now.
  'button.begin': 'Begin',
  'button.standings': 'Standings',
  'button.previous': 'Previous',
  'button.next': 'Next',
  'button.resetPlayer': 'Reset player',
  'button.resetServer': 'Reset server',
  'button.deleteData': 'Delete my data',
  // Closes a question, and changes nothing.
  'button.cancel': 'Cancel',
  // Calls off a scheduled tournament. {number} is its place in the list.
  'button.cancelSchedule': 'Cancel',
  'button.cancelNumber': 'Cancel {number, number}',
  // These two answer `entry.askToReplace`.
  'button.replace': 'Replace',
  'button.keep': 'Keep',
  'button.playIn.channel': "Play {guess, number} in this channel's game",
  'button.playIn.tournament': 'Play {guess, number} in the tournament',
  'button.accept': 'Accept',
  'button.decline': 'Decline',
  // Takes one's own challenge back.
  'button.withdraw': 'Cancel',
  // Shows a duellist their own number.
  'button.peek': 'My number',
  // The two ways to answer the opponent's guess.
  'button.truth': 'Truth',
  'button.lie': 'Lie',
  'button.resign': 'Resign',
  'button.rematch': 'Rematch',
  'button.myRank': 'My rank',

  // The form for a guess
  'form.title': 'Your guess',
  'form.number': 'Number',
  'form.numberBetween': 'Number between {min, number} and {max, number}',
  // The word exit is what they must type, so it stays.
  'form.exit.solo': 'Type exit to give up.',
  'form.exit.tournament': 'Type exit to leave.',
  'form.custom.title': 'Your own game',
  'form.min': 'Lowest number',
  'form.max': 'Highest number',
  'form.lives': 'Lives, or 0 for unlimited',

  // A guess, in any game
  // The verdict comes first. Only a verdict may use the words for correct, too high and too low.
  'guess.won':
    '🎉 **{guess, number} is correct!** Found **in {guesses, plural, one {# guess} other {# guesses}}**.',
  'guess.missed':
    '{hint, select, high {**{guess, number} is too high.** Go lower ⬇️} other {**{guess, number} is too low.** Go higher ⬆️}}',
  // The liar's hint, which may be false.
  'guess.claimed': '**{guess, number} is {hint, select, high {too high} other {too low}}**, or so I say. 🤥',
  'guess.livesLeft':
    '{unlimited, select, true {**unlimited** lives} other {**{lives, plural, one {# life} other {# lives}} left**}}',
  // A hint in a list of them: the secret number is under, or over, this guess.
  'guess.mark': '{hint, select, high {under {guess, number}} other {over {guess, number}}}',
  'guess.lost':
    '**{guess, number} is {hint, select, high {too high} other {too low}}.** That was your last life.',
  'guess.lostAndRevealed':
    '**{guess, number} is {hint, select, high {too high} other {too low}}.** That was your last life: **the number was {secret, number}**.',
  // The numbers that the hints have not ruled out.
  'guess.stillOpen': 'Still open: **{min, number} to {max, number}**',
  'guess.oneStillOpen': 'Still open: **{number, number}**',
  // In bold is the label `button.type`. {guess} is the command.
  'guess.tapButton': 'Tap **Type a number**, or use {guess}.',
  'guess.tapNumber': 'Tap a number, or use {guess}.',

  // What is open when one hint may be false. {numbers} is a list of the first two.
  'leads.number': '{number, number}',
  'leads.run': '{min, number}–{max, number}',
  // Keep these three to one row of a phone.
  'leads.ifAllTrue': '😇 With no lie: **{numbers}**',
  'leads.ifOneLied': '🤥 With a lie: {numbers}',
  'leads.contradiction': '🤥 One hint was a lie.',
  'leads.left': 'Still open: **{numbers}**',

  // Solo games
  'solo.title': "{name}'s game",
  'solo.liarTitle': "{name}'s liar game",
  // Follows the title of a game that earns no points.
  'solo.practice': 'practice',
  // Small print under a refusal, which names the game that it is about.
  'solo.yours': '🎲 Your solo game',
  'solo.alreadyPlaying': "You're **already playing**!",
  'solo.opening': 'My number is **between {min, number} and {max, number}**.',
  'solo.mayLie': '🤥 One of my hints may be a lie, but never about a hit.',
  'solo.tooFewNumbers': 'Points and streaks take at least {fewest, number} numbers.',
  'solo.tooManyLives': 'Practice, with no points: to score here, play with {most, number} lives or fewer.',
  'solo.askToGiveUp': '🏳️ **Give up?** It counts as a loss.',
  'solo.gaveUp': '🏳️ You gave up: **the number was {secret, number}**.',
  'solo.gaveUpUnplayed':
    '🏳️ You gave up: **the number was {secret, number}**. No guess was made, so it is not a loss.',
  // {hint} is a `guess.mark`, as in "The lie was hint 3: over 50".
  'solo.lie': '🤥 The lie was hint {turn, number}: {hint}.',
  'solo.noLie': '😇 I told no lie.',
  'solo.points': '⭐ **+{points, plural, one {# point} other {# points}}**',
  // These three follow the points of a win.
  'solo.firstGuess': '✨ First try!',
  'solo.lastLife': '😅 On your last life!',
  'solo.newBest': '🏅 A new best!',
  'solo.dailyAwaits': "📅 Today's puzzle is still waiting for you.",
  'solo.noPoints': 'Practice, so no points',
  // Wins in a row: the player's own, and those of everyone in the server together.
  'solo.streak': '🔥 your streak: {streak, number}',
  'solo.serverStreak': 'server streak: {streak, number}',
  'solo.serverStreakEnded':
    '🔥 The **server streak ended at {streak, number}**. The next win starts a new one.',
  // Follows the server streak.
  'solo.serverRecord': 'a record!',

  // Choices of `difficulty`.
  'option.difficulty.easy': 'easy: {min, number} to {max, number}, {lives, number} lives',
  'option.difficulty.normal': 'normal: {min, number} to {max, number}, {lives, number} lives',
  'option.difficulty.hard': 'hard: {min, number} to {max, number}, {lives, number} lives',
  'option.difficulty.endless': 'endless: {min, number} to {max, number}, unlimited lives',
  'option.difficulty.liar':
    'liar: {min, number} to {max, number}, {lives, number} lives, one hint may be false',

  // The daily puzzle
  'daily.title': "{name}'s puzzle · {day}",
  'daily.yours': '📅 Your daily puzzle',
  'daily.alreadySolved':
    "📅 You have already played today's puzzle: **solved in {guesses, plural, one {# guess} other {# guesses}}**. The next one opens {when}.",
  'daily.alreadyFailed':
    "📅 You have already played today's puzzle: **not solved**. The next one opens {when}.",
  'daily.askToGiveUp': "🏳️ **Give up today's puzzle?** It ends your day streak.",
  'daily.askToGiveUp.noStreak': "🏳️ **Give up today's puzzle?** The next one comes tomorrow.",
  'daily.oneIsALie': '🤥 **One of these is a lie:**',
  'daily.twoAreLies': '🤥 **Two of these are lies:**',
  'daily.howTo': 'Exactly one number fits. The clock is running.',
  // The day's level: Monday and Tuesday, Wednesday to Friday, Saturday, and Sunday.
  'daily.level.easy': 'easy',
  'daily.level.medium': 'medium',
  'daily.level.hard': 'hard',
  'daily.level.fiendish': 'fiendish',
  // {secret} is behind a spoiler.
  'daily.answer': 'Answer: {secret}',
  'daily.tryInYourHead': 'Which number from {min, number} to {max, number}?',
  'daily.lieWas': '🤥 **The lie was clue {number, number}.**',
  'daily.liesWere': '🤥 **The lies were clues {number, number} and {other, number}.**',
  'daily.missed': '❌ **It is not {guess, number}.** It fits only the ✅ clues.',
  'daily.lost':
    '💔 It is not {guess, number}, and you are **out of lives**: **the number was {secret, number}**.',
  // The clues are about the secret number, and each must mean exactly this, or the puzzle cannot be solved.
  'clue.parity': '{value, plural, =0 {It is even.} other {It is odd.}}',
  // Strictly: the value itself is left out, here and in the next.
  'clue.above': 'It is more than {value, number}.',
  'clue.below': 'It is less than {value, number}.',
  // Both ends count.
  'clue.between': 'It is at least {value, number} and at most {upTo, number}.',
  'clue.multiple': 'It is a multiple of {value, number}.',
  // The secret number is a divisor of the value.
  'clue.divisor': 'It is a factor of {value, number}.',
  'clue.prime': 'It is a prime number.',
  'clue.ending': 'Its last digit is {value, number}.',
  // Days in a row on which the puzzle was solved.
  'daily.streak': 'day streak: {streak, number}',
  'daily.weeks': '🏅 **{weeks, plural, one {A whole week} other {# whole weeks}}!**',
  'daily.table': "Today's table · {day}",
  'daily.emptyTable': 'Nobody has solved it yet.',
  'daily.shared': "📅 **{name}**'s daily puzzle, {day}",
  'daily.solved': 'solved in {guesses, plural, one {# guess} other {# guesses}}',
  'daily.notSolved': 'not solved',
  'daily.post': "📅 **Today's puzzle is ready.** Not every clue is true.",
  'daily.yesterday': 'Yesterday, {played, plural, one {# player} other {# players}} took it on.',
  'daily.run': '🔥 This server has played {days, plural, one {# day} other {# days}} in a row.',
  'daily.reminder.on': '🔔 The daily post will mention you, until you tap this again or miss a week.',
  'daily.reminder.off': '🔕 The daily post will no longer mention you.',
  // {time} is a time of day, such as 09:00.
  'daily.postStarted': "✅ The daily post comes here at {time}, on this server's clock. The next is {when}.",
  'daily.postStopped': '✅ The daily post has stopped. The puzzle itself stays open.',

  // A game's review. A comment on skill and one on luck must fit one row of a phone together.
  'review.title': 'Review · the number was {secret, number}',
  // The next ones judge a guess. To split is to cut what is still possible in two, best in halves.
  'review.bestPlay': 'best play',
  // Follows a guess and its hint.
  'review.safer': 'a safer guess: {best, number}',
  'review.ruledOut': 'already ruled out',
  'review.perfectSplit': 'perfect split',
  'review.goodSplit': 'good split',
  'review.lopsided': 'lopsided (best: {best, number})',
  'review.onlyOneLeft': 'the only one left',
  // The chance that the winning guess had.
  'review.odds': '🍀 1 in {possible, number}',
  'review.luck.lucky': '🍀 lucky',
  'review.luck.unlucky': 'unlucky',
  // Neither lucky nor unlucky.
  'review.luck.even': 'even luck',
  // The hint could not have been anything else.
  'review.luck.certain': 'no news',
  'review.footer': 'A perfect split halves what is left.',
  'review.liarFooter': 'The best play is the quickest way to a sure win.',
  // The heading and the keys are drawn in the picture, on one line each.
  'review.chart.heading': 'Closing in on {secret, number}',
  'review.chart.key': 'Bars: still possible. Dots: your guesses.',
  'review.chart.zoomedKey': 'Bars: still possible. Zoomed in near the number.',
  'review.chart.liarKey': 'Dim: possible only if a hint lied. Gold: the lie.',
  // For screen readers, as is every key that ends in alt.
  'review.chart.alt':
    'Chart of the range closing in on {secret, number}, between {min, number} and {max, number}, one bar for each guess. After {guesses, plural, one {# guess} other {# guesses}} it was {found, select, true {found} other {not found, with {left, plural, one {# number} other {# numbers}} still possible}}.',

  // Stats
  'stats.title': "{name}'s stats",
  'stats.none': 'No games played here yet. {start} begins one.',
  // Counts of games. Ranked games are those that are not practice.
  'stats.played': 'Played **{played, number}** · won **{wins, number}** ranked',
  'stats.points':
    '⭐ **{points, plural, one {# point} other {# points}}** · high score **{highScore, number}**',
  'stats.streak': 'Streak **{streak, number}** · best **{best, number}**',
  'stats.dayStreak': 'Day streak **{streak, number}** · best **{best, number}**',
  'stats.average': 'Average guesses **{average, number, ::.0}**',
  'stats.rank': '🏆 Rank **#{rank, number}**',
  'stats.toCatch': '🎯 {points, plural, one {# more point} other {# more points}} to pass **{name}**',
  'stats.onTop': '👑 Nobody is ahead',
  'stats.unranked': '🏆 No rank yet: win a game to get on the board.',
  'stats.solo': '🎲 Solo games',
  'stats.tournamentsTitle': '🏁 Tournaments',
  'stats.duels': 'Played **{played, number}** · won **{won, number}**',
  'stats.lacking':
    'For a medal on the rating board: rated duels with {people, plural, one {# more person} other {# more people}} within two weeks.',
  // The placeholder of a menu of members.
  'stats.someoneElse': "See someone else's stats",
  // A title is what the champion of a tournament earns.
  'stats.titles': '**{titles, plural, one {# title} other {# titles}}**',
  // How many numbers they found.
  'stats.finds': 'Found **{finds, number}** in game channels',
  'stats.tournaments':
    '**{tournaments, plural, one {# tournament} other {# tournaments}}** · **{roundsWon, plural, one {# round} other {# rounds}}** won',
  'stats.rating': 'Rating **{value, number}** · {duels, plural, one {# rated duel} other {# rated duels}}',
  'stats.chart.heading': 'Wins by number of guesses',
  'stats.chart.alt': 'Bar chart of wins by number of guesses: {bars}.',
  // One item of {bars}. {guesses} is text, such as 4 or 4–6.
  'stats.chart.bar': '{wins, plural, one {# win} other {# wins}} in {guesses}',

  // Leaderboards
  'board.title': '🏆 Leaderboard',
  'board.serverStreak': '🔥 **server streak: {current, number}** · record {record, number}',
  'board.empty': 'Nobody is here yet. Be the first with {start}.',
  'board.ownRank': 'Your rank: **#{rank, number}**',
  'board.notOnIt': 'You are not on this board yet.',
  'board.by.points': 'Points',
  'board.by.wins': 'Wins',
  'board.by.streak': 'Best streak',
  'board.by.titles': 'Tournament titles',
  'board.by.rating': 'Duel rating',
  'board.period.all': 'All time',
  'board.period.month': 'This month',
  'board.period.week': 'This week',
  'board.period.season': 'This season',
  'board.period.last-season': 'Last season',
  'board.noRatings': 'Nobody is here yet.',
  'board.ratingNeeds':
    'Win duels to climb, and play more to make your score surer. Duel {people, number} different people within two weeks to come first and win a medal. Anyone else is listed after {duels, number} rated duels.',
  'board.provisional': 'provisional',
  'board.score.rating': 'rating {score, number}',
  'board.score.points': '{score, plural, one {# point} other {# points}}',
  'board.score.wins': '{score, plural, one {# win} other {# wins}}',
  'board.score.streak': '{score, number} in a row',
  'board.score.titles': '{score, plural, one {# title} other {# titles}}',

  // Tournaments
  'tournament.new': '📣 A new tournament!',
  'tournament.underWay': '📣 This tournament is under way.',
  'tournament.past': '📣 This tournament has ended.',
  // {permissions} is a list of the `permission.` names. Use Discord's own words for them, here and elsewhere.
  'tournament.lacksPermissions':
    '⚠️ I lack {permissions} here, so I may not be able to post results. **Standings** will always show them.',
  'tournament.notInServer':
    '⚠️ I am not a member of this server, so I cannot post rounds or results. **Standings** will always show them, or someone with Manage Server can [invite me]({invite}).',
  'tournament.notInThread':
    '⚠️ This is a private thread that I am not in, so I cannot post rounds or results. Mention me here to add me.',
  'tournament.rounds': '📋 {rounds, plural, one {# round} other {# rounds}}',
  // Each is each player.
  'tournament.lives':
    '{unlimited, select, true {unlimited lives} other {{lives, plural, one {# life} other {# lives}} each}}',
  'tournament.timePerRound': '⏳ {duration} a round',
  'tournament.timeInAll': '⏳ {duration} in all',
  'tournament.entrants': '👥 {entrants, plural, one {# entrant} other {# entrants}}',
  // In bold are the labels `button.award` and `button.stop`.
  'tournament.askHowToEnd':
    'People have entered **{what}**. **Draw now** gives its prize by the standings so far. **Stop** gives it to nobody, and cannot be undone.',
  // How many places get the prize.
  'tournament.winners': '🏅 The best {winners, number} win',
  'tournament.requiredRole': '🔑 Only for {role}',
  // Choices of `scoring`.
  'option.scoring.first': 'first: a round goes to its finder',
  'option.scoring.shared': 'shared: points for all who narrow the range',
  // Ends is also said of a round and of a season.
  'tournament.begins': 'Begins {when}',
  'tournament.ends': 'Ends {when}',
  'tournament.roundOpens': 'Round {round, number} of {rounds, number} opens {when}',
  'tournament.roundEnds': 'Round {round, number} of {rounds, number} ends {when}',
  // In these two, {when} is a weekday, date and time.
  'tournament.finished': 'Finished on {when}',
  'tournament.endedEarly': 'Ended early on {when}',

  'permission.ViewChannel': 'View Channel',
  'permission.SendMessages': 'Send Messages',
  'permission.SendMessagesInThreads': 'Send Messages in Threads',
  'permission.EmbedLinks': 'Embed Links',
  'permission.PinMessages': 'Pin Messages',
  'permission.AddReactions': 'Add Reactions',
  'permission.ReadMessageHistory': 'Read Message History',
  'permission.Connect': 'Connect',

  'format.race.title': '🏁 Race',
  'option.format.race': 'race: everyone hunts one number, first to it wins',
  'format.race.rules':
    'Everyone hunts the same number **between {min, number} and {max, number}**. The first to find it takes the round, and most rounds wins.',
  'format.race.sharedRules':
    'Everyone hunts the same number **between {min, number} and {max, number}**. Narrowing the range earns points, paid when it is found, and most points wins.',
  'format.race.score': '{rounds, plural, one {# round} other {# rounds}}',
  'format.race.finished': 'You are out of lives for this round.',

  'format.golf.title': '⛳ Golf',
  'option.format.golf': 'golf: play privately, fewest guesses wins',
  // {penalty} is a number of guesses.
  'format.golf.rules':
    'Find your own numbers **between {min, number} and {max, number}**, in private, whenever you like. Fewest guesses wins; a lost or unplayed round counts {penalty, number}.',
  // {penalty} is what the rounds that are left count, unless they are won.
  'format.golf.scoreSoFar':
    '{guesses, plural, one {# guess} other {# guesses}} ({played, number} of {rounds, number} played, +{penalty, number} for the rest)',
  'format.golf.finished':
    'That was your last round: **{guesses, plural, one {# guess} other {# guesses}}** in all.',

  'format.closest.title': '🎯 Closest',
  'option.format.closest': 'closest: one guess each, nearest wins',
  'format.closest.rules':
    'One private guess each, **between {min, number} and {max, number}**, and no hints. The nearest at the deadline wins.',
  // A guess, and how far it was from the number.
  'format.closest.score': '{pick, number} ({distance, plural, =0 {spot on} other {off by #}})',
  'format.closest.noGuess': 'no guess',
  'format.closest.finished':
    '🔒 Your guess, **{pick, number}**, is locked in, unless you change it before the end.',

  'format.knockout.title': '⚔️ Knockout',
  'option.format.knockout': 'knockout: a bracket of duels, last one standing wins',
  'format.knockout.rules':
    "A bracket of duels, seeded by rating. Whoever first guesses their opponent's number goes on, and each may lie once.",
  'tournament.timePerMove': '⏳ {duration} a move',
  'knockout.capacity': '🪑 Room for {most, number}',
  'knockout.underWay': 'The matches are under way',
  // The name of a stage of the bracket, by the players in it: 2, 4, 8, 16 or 32.
  'knockout.stage': '{players, plural, =2 {Final} =4 {Semi-final} =8 {Quarter-final} other {Round of #}}',
  // Two players who meet.
  'knockout.match': '{first} v {second}',
  // These three follow a name in the standings. Whoever never guessed cannot be champion.
  'knockout.entered': 'entered',
  'knockout.wonFinal': 'won the final',
  'knockout.neverGuessed': 'never guessed, so no title',
  // Follows the title of a match that is played again after a draw.
  'knockout.replay': 'replay',
  'knockout.waiting': 'Each of your matches gets a card of its own here, which mentions you.',
  'knockout.left': 'You have left the knockout.',
  'knockout.tooFew': 'The knockout is off, because it takes at least two entrants.',
  'knockout.replayed': 'The match is played once more.',
  'knockout.higherSeed': '**{name}** goes on, as the higher seed.',
  'knockout.goesOn': '**{name}** goes on.',
  'knockout.alt.playing':
    'A knockout bracket of {entrants, number}, with {standing, number} still in. The standings list them.',
  'knockout.alt.won': 'A knockout bracket of {entrants, number}, won by {name}.',

  'entry.joined': "✅ You're in!",
  'entry.left': 'You have left, and are no longer entered.',
  'entry.livesStaySpent': 'If you join again, the lives that you spent stay spent.',
  // Follows a title, after a dot.
  'entry.round': 'round {round, number} of {rounds, number}',
  'entry.waiting': 'Until then, guesses are ignored and cost nothing.',
  'entry.nextRound': 'On to round {round, number}.',
  'entry.oneGuess': 'You have one guess to find the number **between {min, number} and {max, number}**.',
  'entry.askToReplace': 'Your guess is **{pick, number}**. Replace it with **{guess, number}**?',

  // {title} is the format's title.
  'round.go': '**Round {round, number} of {rounds, number}. Go!**',
  'round.goal': 'Find the number **between {min, number} and {max, number}**.',
  'round.lastCall': 'Everyone is out of lives. Unless a newcomer steps in, the round ends {when}.',
  'round.over': 'This round is over: **the number was {secret}**.',
  'round.won': 'Round {round, number} goes to **{winner}**.',
  'round.unwon': 'Round {round, number} goes to nobody: **the number was {secret}**.',
  // Ends the description of a format in a menu.
  'format.forCrowd': 'Suits a crowd',
  'format.forFew': 'Suits a few people',

  'hunt.correct': '🎉 **{guess, number} is correct!**',
  'channel.moved': '➡️ This game has moved to {channel}.',
  'channel.noGuess': 'Nobody has guessed yet.',
  // {mark} is an arrow or a cross.
  'channel.lastGuess': 'Last: **{guess, number}** {mark} {name}',
  // Points for one who helped to narrow the range, and then for all who are not named.
  'hunt.share': '⭐ **+{points, number}** {name}',
  'hunt.moreShares':
    '⭐ **+{points, number}** among {count, plural, one {# more helper} other {# more helpers}}',

  'standings.congratulations': '🎉 Congratulations, {winners}!',
  'standings.endedWithAwards': 'The tournament was ended early, so there is no title, but its winners stand.',
  'standings.title': 'Standings',
  'standings.finalTitle': 'Final standings',
  'standings.champion': '🏆 **{name}** is the **champion**!',
  'standings.titledChampion': '🏆 **{name}** is the **champion**, and earns a title!',
  'standings.over': 'The tournament is over.',
  'standings.unplayedRound': 'Nobody guessed in round {round, number}, so that was the last.',
  'standings.nobodyWon': 'The tournament is over, and nobody won.',
  'standings.endedEarly': 'The tournament was ended early, so there is no title or prize.',
  'standings.sealed': 'Guesses stay sealed until the end.',
  'standings.nobodyJoined': 'Nobody has joined yet.',
  'standings.nobodyPlaced': 'Nobody placed.',
  'standings.ownRank': 'Your place: **#{rank, number}**',
  'standings.roundSecret': '🎯 In round {round, number}, **the number was {secret}**.',
  'standings.secret': '🎯 All along, **the number was {secret}**.',

  // Proof that a shared number never changed. Lines with the words sha256 and salt follow these.
  'proof.sealed':
    '🔒 I fixed this number before the first guess, and here is its fingerprint. Once the number is out, **Proof** lets you check that it never changed.',
  'proof.revealed':
    '🔓 The number was {secret}, and it never changed: hash `{secret}:<salt>` with SHA-256, and you get the fingerprint that I showed from the start.',
  'proof.previous': '**The number before**',
  'proof.lot': '🎲 Equally close guesses are settled by lot: the lowest `sha256` of `<salt>:<user id>` wins.',

  // The word salt and the command stay, since people check the proof with them.

  'prize.notForHost': 'The host may play, but cannot win.',
  // Entrants who were closer than a winner, but could not win.
  'standings.passedOver': 'Passed over: {count, number}',
  // {changes} lists the last three, each as one name, an arrow and another name.
  'standings.rerolls': 'Rerolls: {count, number} ({changes})',
  'prize.due': '🎖️ Prize: {role}, on its way{named, select, true { to **{winner}**} other {}}',
  'prize.granted': '🎖️ Prize: {role}, given{named, select, true { to **{winner}**} other {}}',
  'prize.unclaimed': '🎖️ Prize: {role}, not awarded',
  'prize.failed':
    '🎖️ Prize: {role} could not be granted{named, select, true { to **{winner}**} other {}}. {cause}',

  'reward.won': '🎁 Reward: {reward}, won by **{winners}**',
  'reward.plain': '🎁 Reward: {reward}',
  'reward.unclaimed': '🎁 Reward: {reward}, not awarded',
  'reroll.done': "🔄 **{from}**'s place has been passed to **{to}**.",
  'reroll.prize': '🎖️ Prize: {role}',

  // Giveaways. {host} is a mention, and {winners} is a list of them.
  'giveaway.new': '🎁 A new giveaway!',
  'giveaway.past': '🎁 This giveaway has ended.',
  'giveaway.host': '📣 Hosted by {host}',
  'giveaway.won': '🎉 {winners} {count, plural, =1 {**wins the giveaway**} other {**win the giveaway**}}!',
  'giveaway.nobody': 'The giveaway is over, and has no winner.',
  'giveaway.stopped': 'The giveaway was stopped early, with no winner.',
  'giveaway.ending': '✅ The giveaway has ended, and its result is on its way.',

  'role.failed': '⚠️ I could not give {role}. {cause}',
  'role.cause.refused': 'Discord refused. A moderator can give it by hand.',
  'role.cause.not-grantable': 'It is not a role that can be given to a member.',
  'role.cause.above-host': 'Whoever chooses it needs Manage Roles, and a role of their own above it.',
  'role.cause.above-bot': 'I need Manage Roles, and a role of my own above it.',
  'role.cause.needs-2fa':
    "This server requires two-factor authentication for that, and my owner's Discord account does not have it.",
  'role.cause.moderates': 'It has moderation permissions, which must not change hands by a game.',

  // Scheduled tournaments
  'schedule.added': '✅ It is scheduled.',
  'schedule.title': '🗓️ Upcoming tournaments',
  'schedule.cancelStops': 'Cancel stops a schedule for good.',
  'schedule.none': 'Nothing is scheduled here. A moderator can plan a tournament with {schedule}.',
  'schedule.repeats.daily': '🔁 Every day at that time',
  'schedule.repeats.weekly': '🔁 Every week at that time',
  // Choices of `repeat`.
  'option.repeat.daily': 'daily',
  'option.repeat.weekly': 'weekly',
  'schedule.pings': '🔔 Mentions {role} when entry opens',
  'schedule.zone': 'It keeps its time on the clocks of `{zone}`.',
  'schedule.lobby': 'Its lobby opens 15 minutes ahead.',
  'schedule.howToCancel': '{upcoming} lists it, and can cancel it.',
  // In these two, {when} is a weekday, date and time.
  'schedule.skipped-late': '🗓️ What was planned for {when} was skipped, because I was away at the time.',
  'schedule.skipped-busy':
    '🗓️ What was planned for {when} was skipped, because there was no room for it here.',
  'schedule.stopped-empty':
    '🗓️ Nobody entered the last {runs, number} scheduled tournaments, so that schedule has stopped. {schedule} starts another.',
  'schedule.stopped-host':
    '🗓️ A schedule has stopped, because its host may no longer host here. {schedule} starts another.',
  'schedule.stopped-role':
    '🗓️ A schedule has stopped, because the role that its entrants needed has been deleted. {schedule} starts another.',

  // The game channel
  'channel.this': "🔢 This channel's game",
  // Counts the numbers that this channel has hunted: the first, the second, and so on.
  'channel.title': '🔢 Secret number #{count, number}',
  'channel.opening':
    '📣 This channel is now a game that never ends. Everyone hunts one number, and there are no lives.',
  'channel.goal': 'Find the number **between {min, number} and {max, number}**.',
  'channel.noHints': '❌ There are no hints.',
  'channel.clueEvery': '❌ A clue comes after every {misses, number} misses.',
  'channel.clue.odd': '💡 It is **odd**.',
  'channel.clue.even': '💡 It is **even**.',
  'channel.clue.digit': '💡 It ends in **{digit, number}**.',
  'channel.clue.half': '💡 It is **between {min, number} and {max, number}**.',
  'channel.cooldown': '⏳ Wait {wait} between guesses.',
  'channel.role': '🎖️ The latest finder wears {role}.',
  'channel.notIt': '❌ **{guess, number} is not it.**',
  // {guesses} counts everyone's guesses at this number.
  'channel.found': '**{name}** found it, on guess {guesses, number}.',
  'channel.closed': "🔒 This channel's game is closed: **the number was {secret}**.",
  'channel.gone': '🔢 This game has moved to another channel, or has been closed.',
  'channel.opened': '✅ This channel is now a game channel, and its first card is on its way.',
  'channel.changed': '✅ These terms start with the next number.',
  // {style} is one of the next three, which are also the choices of `hints`.
  'channel.hintStyle': '💡 Hints · {style}',
  'option.hints.arrows': 'arrows: each miss says higher or lower',
  'option.hints.clues': 'clues: only ❌, with a clue after every few misses',
  'option.hints.none': 'none: only ❌',
  'channel.typingOn': 'Type a number, tap a button, or use {guess}.',
  'channel.typingOff':
    "People guess by the buttons, or with {guess}. Typed numbers count once the bot's operator turns on Message Content.",
  'channel.wasFound': '🎯 It was **{secret}**.',

  // Duels. Each player hides a number, guesses the other's, and answers the other's guesses.
  'duel.title': '⚔️ Duel',
  'duel.unrated': 'unrated',
  'duel.challenge': '⚔️ **{challenger}** challenges {opponent} to a duel!',
  'duel.openChallenge': '⚔️ **{challenger}** challenges anyone to a duel!',
  'duel.rules':
    "You are each dealt a number from {min, number} to {max, number}, and the first to guess the other's wins. You tell each other to go higher or lower, and **may lie once**.",
  'duel.choose': '⚔️ Who do you want to duel?',
  // {hint} is an answer, such as "under 10".
  'duel.youSaid': '😇 You said **{hint}**, which is true.',
  'duel.youLied': '🤥 You said **{hint}**. That was your one lie.',
  // The placeholder of a menu of members.
  'duel.chooseMember': 'Choose a member',
  // {challenger} is a mention.
  'duel.accepted': '⚔️ {challenger}, **{opponent}** has accepted. Make your first guess!',
  'duel.askToResign': '🏳️ **Resign?** Your opponent wins the duel.',
  'duel.lapses': '⏱️ The challenge lapses {when}.',
  'duel.declined': "⚔️ **{opponent}** has declined **{challenger}**'s challenge.",
  'duel.lapsed': "⚔️ **{challenger}**'s challenge has lapsed.",
  'duel.withdrawn': '⚔️ **{challenger}** has taken the challenge back.',
  // Keep these two to one row of a phone, with names of five letters.
  'duel.awaitsBoth': 'Waiting for {first} and {second}.',
  'duel.awaitsOne': 'Waiting for {name}.',
  // These two are small print, which must fit one row too.
  'duel.howTo.guessing': "Tap your guess at the other's number.",
  'duel.howTo.answering': 'Both missed. Answer truly, or lie once.',
  // The heading over one player's latest guess.
  'duel.side': "**{name}'s guesses**",
  // A guess that has yet to get its arrow.
  'duel.unanswered': '**{guess, number}** ❔',
  'duel.due': '⏱️ Move due {when}',
  'duel.peek': '🤫 In this duel, **your number is {secret, number}**.',
  // {hint} is a `guess.mark`.
  'duel.peek.truth': 'The true answer to their guess is: {hint}.',
  'duel.peek.lieLeft': 'You still have your lie.',
  'duel.peek.lieSpent': 'You told your lie in round {round, number}.',
  'duel.won': '🏆 **{winner} wins the duel!**',
  'duel.wonBy.hit': "{loser}'s number has been found.",
  'duel.wonBy.honesty': 'Both hit in the same round, and only {loser} had lied.',
  'duel.wonBy.resignation': '{loser} resigned.',
  'duel.wonBy.time': '{loser} ran out of time.',
  'duel.draw.hits': '🤝 It is a **draw**: both hit in the same round.',
  'duel.draw.rounds': '🤝 It is a **draw**: nobody hit in {rounds, plural, one {# round} other {# rounds}}.',
  'duel.calledOff': '⚔️ The duel is called off, with no winner.',
  'duel.timedOut': '⚔️ Time ran out with a move missing, so the duel is called off.',
  'duel.calledOffBy': '⚔️ **{name}** has called the duel off before it began.',
  // The heading over one player's guesses, once the duel is over.
  'duel.hid': '**{name}** hid {secret, number}. Guesses and answers:',
  // For a player who made no guess.
  'duel.hidOnly': '**{name}** hid {secret, number}.',
  'duel.lied': '🤥 Lied about {guess, number}, in round {round, number}',
  'duel.neverLied': '😇 Told no lie',
  // {change} is like +12.
  'duel.rating': '⚔️ Rating **{rating, number}** ({change})',
  'duel.seasonPoints': '+{points, plural, one {# point} other {# points}} in the season',

  // Seasons
  'season.title': '🏆 Season {number, number}',
  'season.over': 'This season is over.',
  'season.cap':
    'Your best {days, number} days count, with up to {cap, number} points a day from each kind of game.',
  'season.role': '🎖️ The champion wears {role}.',
  'season.roleGoes': '🎖️ {role} goes to them.',
  'season.champion': '🏆 {champion} is the **champion** of season {number, number}!',
  'season.nobody': 'Season {number, number} is over, and nobody scored.',
  'season.next': 'The next season has begun, and ends {when}.',
  'season.pastChampions': '**Champions**',
  'season.pastChampion': 'Season {season, number}: {name} · {points, plural, one {# point} other {# points}}',
  'season.full.solo':
    "Solo games have given the season today's {cap, number} points. Other games still count.",
  'season.full.daily':
    "The daily puzzle has given the season today's {cap, number} points. Other games still count.",
  // Follows a player's points, when the season will count no more of them today.
  'season.fullMark': 'season full for today',
  'season.titlePoints':
    '{points, plural, =0 {The season is already full for today, so this title adds nothing to it.} other {+# points in the season, which fills it for tournaments today.}}',
  // In these two, {when} is a weekday, date and time.
  'season.started':
    '✅ Season {number, number} has begun, and ends on {when}. Its live board will be kept in this channel.',
  'season.changed': '✅ Season {number, number} goes on until {when}, with its live board in this channel.',
  'season.fromNow': 'Points count from now, and the daily post is on with it.',
  'season.then.month': 'After it, each season lasts a month.',
  'season.then.week': 'After it, each season lasts a week.',
  // Choices of `length`.
  'option.length.month': 'month',
  'option.length.week': 'week',
  'season.ended':
    '✅ Season {number, number} is closed, and its result is on its way to {channel}. No other follows until {start}.',

  // What a set-up command finds missing
  'setUp.notInThread':
    '⚠️ This is a private thread that I am not in, so I cannot post here. Mention me here to add me.',
  'setUp.lacks.channel':
    '⚠️ I lack {permissions} here, so I cannot post the first card, or answer a typed number.',
  'setUp.lacks.schedule':
    '⚠️ I lack {permissions} here, so the tournament would open without anyone seeing it.',
  'setUp.lacks.season': '⚠️ I lack {permissions} here, so I cannot post the board or the champion.',
  'setUp.lacks.reactions':
    '⚠️ I lack {permissions} here, so typed numbers will be answered in messages, not by reactions.',
  'setUp.lacks.pin': '⚠️ I lack {permissions} here, so the board will not be pinned.',
  'setUp.timedOut': '⚠️ I am timed out in this server, so I cannot post.',

  // Moderation and privacy
  'settings.title': '⚙️ Settings',
  // {time} is a weekday and a time of day.
  'settings.clock': 'It is now {time} there.',
  // These three stand for a setting that is not set.
  'settings.unset.host_role': 'none, so anyone may host up to an hour',
  'settings.unset.language': 'that of whoever starts each game',
  'settings.unset.channels': 'all',
  // Schedules are listed under it.
  'settings.moved': 'These schedules keep their time of day, in the new zone:',
  // Choices of `clear`.
  'settings.clear.host_role': 'The host role',
  'settings.clear.channels': 'The list of channels',
  'settings.clear.language': 'The language of shared games',
  'settings.clear.log_channel': 'The log channel',

  'reset.confirmPlayer':
    'Reset **{name}** in this server? It wipes their points, wins, streaks, titles, duel rating, season points, daily record and stats. You get the export as it stood.',
  'reset.confirmServer':
    'Reset **everyone** in this server? It wipes all points, wins, streaks, titles, duel ratings, season points, past champions, daily records and stats. Settings, blocks and what is running stay. You get the export as it stood.',
  'reset.playerDone': "That player's scores have been reset.",
  'reset.serverDone': "This server's scores have been reset.",

  'forget.confirm': 'Delete your name, games, scores and streaks in **every** server? This cannot be undone.',
  'forget.done': 'Your data is deleted here, and will be gone from every other server within a minute.',
  'forget.whatStays':
    "Your bare id stays only while it holds a block, your place in a running tournament, or one of today's once-a-day limits. Who you had a rated duel with stays for two weeks.",

  'moderation.cancelled': 'Cancelled. Nothing was changed.',
  'moderation.discarded': 'Its saved record was damaged, so I have stopped it with no result.',
  'moderation.blocked': '**{name}** is blocked: no play, off the boards, and out of running tournaments.',
  'moderation.unblocked': '**{name}** is unblocked and may play again.',
  'moderation.notBlocked': '**{name}** was not blocked.',
  'moderation.adjusted':
    '**{name}** had {before, number}, and now has **{after, plural, one {# point} other {# points}}**.',
  'moderation.exported': 'Here are the scores of {players, plural, one {# player} other {# players}}.',

  // What a moderator sets up. These name it in the panel and in the log.
  'item.channel': '🔢 Game channel',
  'item.season': '🏆 Season',
  'item.daily': '📅 Daily post',
  'item.giveaway': '🎁 Giveaway',
  // {format} is a format's title, such as ⛳ Golf.
  'item.schedule': '{format}, scheduled',

  // The options of what a moderator sets up: labels in forms, in the panel and in the log.
  'option.channel': 'Channel',
  'option.hints': 'Hints',
  // A role that moves from one winner to the next.
  'option.role': "Winner's role",
  'option.min': 'Lowest number',
  'option.max': 'Highest number',
  // The wait between one person's guesses.
  'option.cooldown': 'Cooldown',
  'option.when': 'When',
  'option.repeat': 'Repeat',
  'option.format': 'Format',
  // A role to mention.
  'option.ping': 'Role to ping',
  'option.prize': 'Prize role',
  'option.reward': 'Reward',
  'option.duration': 'Duration',
  'option.rounds': 'Rounds',
  // How many win.
  'option.winners': 'Winners',
  'option.required_role': 'Required role',
  'option.lives': 'Lives',
  'option.scoring': 'Scoring',
  // Of a season.
  'option.length': 'Length',
  'option.time': 'Time of day',
  'option.timezone': 'Time zone',
  // Of what a whole channel reads.
  'option.language': 'Shared language',
  'option.log_channel': 'Log channel',
  'option.host_role': 'Host role',
  'option.difficulty': 'Default difficulty',
  'option.private': 'Private replies',
  'option.channels': 'Channels to play in',
  // How old an account must be to enter for a prize, and how long its owner must have been in the server.
  'option.account_age': 'Account age for prizes',
  'option.member_age': 'Time in server for prizes',
  'option.points': 'Points',
  'option.reason': 'Reason',
  'option.player': 'Player',
  // An option and its value, as in "Rounds: 3".
  'option.line': '{option}: {value}',
  // Values of an option.
  'option.none': 'none',
  'option.deleted': 'deleted',
  'option.private.true': 'on',
  'option.private.false': 'off',

  // The panel. The five that add something are buttons, and also the titles of their forms.
  'panel.add.channel': '+ Game channel',
  'panel.add.schedule': '+ Weekly event',
  'panel.add.season': '+ Season',
  'panel.add.daily': '+ Daily post',
  'panel.add.tournament': '+ Giveaway',
  'panel.title': '⚙️ This server',
  'panel.activity':
    '👥 {players, plural, one {# player} other {# players}} this week, {before, number} last week',
  'panel.blocked': '🚫 {count, plural, =0 {Nobody is blocked} other {# blocked}}',
  'panel.hidden': '🔒 {count, number} more in channels that you cannot view',
  'panel.empty': 'Nothing is running yet. Add something below: each takes one form.',
  // The placeholders of two menus.
  'panel.choose': 'Open one to change it…',
  'panel.reroll': 'Reroll a winner…',
  'panel.next': '⏱️ Next {when}',
  'panel.resting': '💤 Resting until someone plays the puzzle',
  'panel.ended': '🏁 Ended, and can still be rerolled',
  'panel.cannotPost': '⚠️ I lack {permissions} there.',
  'panel.cannotSee': '⚠️ I cannot see its channel.',
  // Stands for the name of a channel that the bot may not view.
  'panel.hiddenChannel': 'a hidden channel',
  // What Discord has refused so far. One of the `waiting.cause.` or `role.cause.` sentences follows.
  'waiting.result': '⏳ A result is waiting to be posted in {channel}.',
  'waiting.role': '⏳ A role from {channel} is waiting to change hands.',
  'waiting.log': '⏳ Lines for the log are waiting to be posted in {channel}.',
  'waiting.more': '⏳ And {count, number} more.',
  'waiting.cause.cannot-post': 'I may not post there.',
  'waiting.cause.channel-gone': 'That channel has been deleted.',
  'waiting.cause.timed-out': 'I am timed out in this server.',
  'waiting.cause.refused': 'Discord refuses it.',
  'panel.roleGone': '⚠️ One of its roles has been deleted.',
  'panel.saved': '✅ Saved.',
  'panel.stopped': '✅ Stopped.',
  'panel.awarded': '✅ It has ended, and its result is on its way.',
  'panel.skipped': '✅ That run is skipped.',
  // {what} is an `item.` name or a format's title.
  'panel.askToStop.channel': 'Stop **{what}** in {channel}? Its number is revealed, and the scores stay.',
  'panel.askToStop.schedule': 'Stop **{what}** in {channel}? A run that has already opened goes on.',
  'panel.askToStop.tournament': 'Stop **{what}** in {channel}? Nobody gets its title or its prize.',
  'panel.askToStop.season':
    'Stop **{what}** in {channel}? Its champion is crowned now, and no other season follows.',
  'panel.askToStop.daily': 'Stop **{what}** in {channel}? Those who asked for a reminder lose it.',
  'panel.askToAward': 'End **{what}** in {channel} now, and give its prize by the standings so far?',
  'panel.askToReroll':
    'Take the prize from **{name}**, and pass it to the next in the standings? This cannot be undone.',
  // The title of the form that comes before the first thing is added.
  'panel.zoneFirst': "First, this server's time zone",
  // {time} is a weekday and a time of day.
  'panel.zoneSet': '✅ The time zone is `{zone}`, where it is now {time}.',
  // Small print under the parts of a form, at most 100 characters each.
  'form.about.timezone': 'A large city or an offset, such as Paris or UTC+2',
  'form.about.when': 'Like fri 20:00, tomorrow 8pm or 2027-01-08 20:00',
  'form.about.time': 'Like 09:00 or 6:30pm',
  'form.about.duration': 'Like 90s, 5m, 2h or 7d. Empty is the usual length.',
  'form.about.cooldown': "The wait between one person's guesses, like 10s or 2m",
  'form.about.role': 'It moves to each new winner.',
  'form.about.prize': 'A role that I give to each winner',
  'form.about.reward': 'Something that you hand out, such as 1 month of Nitro',
  'form.about.repeat': 'With none, it runs once.',
  'form.about.channels': 'With none, every channel is allowed.',
  'form.about.host_role': 'With none, anyone may host up to an hour.',
  'form.about.log_channel': "It gets one line for each moderator's action.",
  'form.about.account_age': 'Like 7d, or 0 for any',
  'form.about.member_age': 'Like 3d, or 0 for any',
  'form.about.points': 'How many to add. A negative number takes them away.',

  // The log channel. {who} and {player} are mentions, and {what} is an `item.` name or a format's title.
  'log.started': '{who} set up **{what}**',
  'log.changed': '{who} changed **{what}**',
  'log.stopped': '{who} stopped **{what}**',
  'log.awarded': '{who} ended **{what}** early, with its winners',
  'log.begun': '{who} began **{what}** early',
  'log.skipped': '{who} skipped a run of **{what}**',
  'log.skipped-late': 'A run of **{what}** was skipped, because I was away',
  'log.skipped-busy': 'A run of **{what}** was skipped, because there was no room for it',
  'log.rerolled': '{who} rerolled **{what}**',
  'log.passed-organiser': '**{what}** passed over {player}: they set it up or changed it',
  'log.passed-gone': '**{what}** passed over {player}: no longer in this server',
  'log.passed-blocked': '**{what}** passed over {player}: blocked',
  'log.passed-no-role': '**{what}** passed over {player}: without the required role',
  // {player} is one or more mentions.
  'log.won': '**{what}** was won by {player}',
  'log.blocked': '{who} blocked {player}',
  'log.unblocked': '{who} unblocked {player}',
  'log.adjusted': '{who} adjusted the points of {player}',
  'log.reset-player': '{who} reset the scores of {player}',
  'log.reset-server': "{who} reset everyone's scores",
  'log.stopped-empty': '**{what}** has stopped, because nobody entered its last runs',
  'log.stopped-host': '**{what}** has stopped, because its host was blocked',
  'log.stopped-role': '**{what}** has stopped, because its required role was deleted',
  'log.stopped-channel': '**{what}** has stopped, because its channel was deleted',
  'log.no-channel-left':
    '⚠️ The only channel to play in was deleted, so play is closed until the settings name another',
  'log.lost-channel': '**{what}** goes on, but its channel was deleted. The panel can move it',
  'log.stopped-outage': '**{what}** has stopped, because I could not reach Discord for an hour',
  'log.rests': '**{what}** is resting until someone plays the puzzle',

  // Help
  'help.title': '🎲 Guess the number',
  'help.intro': 'I pick a number, and you find it before your lives run out.',
  // The placeholder of a menu, and then its entries. {format} is a format's title, such as ⛳ Golf.
  'help.more': 'More…',
  'help.more.stats': '📊 My stats',
  'help.more.custom': '🎲 A game on my own terms',
  'help.more.host': '{format}: host one here',
  'help.more.join': "✅ Join this channel's tournament",
  'help.more.standings': "📋 This channel's standings",
  'help.more.end': "🛑 End this channel's tournament",
  'help.more.upcoming': '🗓️ Upcoming tournaments',
  'help.more.forget': '🗑️ Delete my data',
  'help.rules':
    "🎲 **Play.** Each miss costs a life and tells you which way to go. Slips and repeats are free, and your game waits for you.\n⭐ **Score.** A wider range, fewer lives and fewer guesses earn more points.\n📅 **Daily.** One puzzle a day: a few clues, and not all are true.\n⚔️ **Duel.** Guess each other's number. Each of you may lie once.\n🏁 **Tournaments.** A whole channel plays a race, golf, a knockout or the closest guess.",
  'help.dailyDone': "✅ Today's puzzle is done.",
  'help.commands':
    'By keyboard: {start}, {guess}, {status}, {exit}. I keep your id, name, games and scores, and {forget} deletes them.',

  // Refusals of a guess
  'refusal.not-whole':
    'I need a **whole number between {min, number} and {max, number}**. That cost you nothing.',
  'refusal.out-of-range':
    '**{guess, number} is out of range.** The number is **between {min, number} and {max, number}**.',
  'refusal.out-of-range.huge':
    '**That is out of range.** The number is **between {min, number} and {max, number}**.',
  'refusal.already-tried':
    'You **already tried** that: **{guess, number} is {hint, select, high {too high} other {too low}}**.',
  // One of these three follows the last three.
  'refusal.free': 'That cost you nothing.',
  'refusal.freeWithLives':
    'That cost you nothing: you still have {lives, plural, one {# life} other {# lives}} left.',
  'refusal.freeUnlimited': 'That cost you nothing, and you have unlimited lives.',

  'refusal.other-round': 'That button was for an earlier round, so it was ignored and cost nothing.',
  'refusal.ruled-out':
    'The hints so far already show that **{guess, number} is {hint, select, high {too high} other {too low}}**, so that cost you nothing.',
  'refusal.cannot-be':
    'Even with a lie, the hints so far rule out {guess, number}, so that cost you nothing.',

  // Refusals of a game's options
  'refusal.bad-option': '`{option}` must be a whole number from {min, number} to {max, number}.',
  'refusal.bad-option.lives':
    '`lives` must be a whole number from {min, number} to {max, number} (0 is unlimited).',
  'refusal.unknown-choice': '`{option}` must be {choices}.',
  'refusal.one-number': '`min` and `max` are the same, and a game needs at least two numbers.',
  // {missing} is min or max, and {given} is the value of the other.
  'refusal.needs-bound':
    'Please give `{missing}` too. Left out, it is {fallback, number}, which makes no range with {given, number}.',
  'refusal.liar-is-fixed':
    'The liar always plays 1 to 100 with 12 lives, so leave out `min`, `max` and `lives`.',

  // Refusals about who and where
  'refusal.no-game': 'You have no game going. Tap **Start**, or use {start}.',
  'refusal.old-card': 'That card is from a game that is over. {status} shows your current one.',
  'refusal.not-yours': "That button is someone else's. {start} begins a game of your own.",
  'refusal.blocked': 'A moderator has blocked you from playing in this server.',
  'refusal.wrong-channel': 'This server plays in {channels}. See you there!',
  'refusal.no-channel-left':
    "This server's channel for playing has been deleted. Someone with Manage Server can choose another.",
  'refusal.servers-only': 'That works only in a server, not in a DM.',
  'refusal.needs-bot':
    'This server has my commands, but I am not a member of it, so I cannot post or give roles here. Someone with Manage Server can [invite me]({invite}).',
  'refusal.slow-down': 'Please slow down a little, and ask again in a few seconds.',
  'refusal.admins-only': 'You need the Manage Server permission for that.',
  'refusal.channel-hidden': 'That is in a channel that you cannot view, so nothing was changed.',
  'refusal.moderators-only': 'That takes the Manage Messages permission in that channel, or the host role.',
  'refusal.daily-played': "You have already played today's puzzle. The next one opens {when}.",
  'refusal.review-gone': 'That game is no longer kept: I hold only your last few.',
  'refusal.already-shared': 'You have already shared this puzzle.',
  'refusal.no-daily-post': 'This server has no daily post.',
  'refusal.reminders-full':
    'The daily post already mentions {most, number} people, which is the most. A place opens when one of them misses a week.',
  'refusal.unreadable-time-of-day':
    'I could not tell which time of day that is. Write it like `09:00`, `18:30` or `6:30pm`.',
  'refusal.cannot-post': 'I need {permissions} in {channel} to post there, so nothing was changed.',
  'refusal.cannot-see':
    'I cannot see {channel}, so nothing was changed. It may have been deleted, or be a private thread that I am not in.',
  'refusal.period-needs-points':
    'Only points are kept by week, month and season. Leave out `period`, or set `by` to Points.',
  'refusal.unknown-command': "I don't know that one. {help} lists what I can do.",

  // Refusals in tournaments
  'refusal.bad-duration':
    '`duration` must be from 10 seconds to 31 days, written like `90s`, `5m`, `1h30m` or `7d`.',
  // {minutes} and {months} are lengths of time, as in "1 minute" and "30 days".
  'refusal.ambiguous-duration':
    'That could be {minutes} or {months}. Write `min` for minutes, as in `1min`, or days, as in `30d`.',
  // {format} is the format's title, such as ⛳ Golf.
  'refusal.unused-option': '{format} does not use `{option}`, so leave it out.',
  'refusal.needs-lives': '{format} cannot have unlimited `lives`: give 1 to 100, or leave it out.',
  'refusal.channel-busy':
    'A tournament is already running in that channel. Use {join} there, or choose another.',
  'refusal.needs-host-role': 'Hosting here takes the host role, {role}, or the Manage Messages permission.',
  'refusal.already-hosting': 'You are already hosting a tournament, and may run only one at a time.',
  'refusal.too-long-for-host':
    'Your tournament may last at most an hour in all, and a race counts `duration` for each of its `rounds`. A longer one takes Manage Messages or the host role.',
  'refusal.bad-prize': 'That role cannot be the `prize`. {cause}',
  'refusal.too-many-tournaments':
    'This server is already running {limit, number} tournaments, which is as many as I take at once. Wait for one to end.',
  'refusal.hosts-only': 'Only the host, or a moderator with Manage Messages or the host role, can do that.',
  'refusal.no-tournament': 'There is no tournament running here. {host} opens one.',
  'refusal.tournament-over': 'That one is over, so that cost you nothing.',
  'refusal.which-one': 'Several are going in this channel. Which one do you mean?',
  'refusal.which-one.choose': 'Choose one',
  'refusal.too-many-giveaways':
    'This channel already has {limit, number} giveaways, which is the most. End one, or use another channel.',
  'refusal.not-a-giveaway':
    'A tournament that is open cannot become a giveaway. Start a new one with the reward or the prize.',
  'refusal.role-is-fixed': 'Someone has already entered, so the required role can only be removed now.',
  'refusal.not-entered': 'You have not entered the tournament that is running here.',
  'refusal.already-missed': 'You have **already tried {guess, number}**, so that cost you nothing.',
  'refusal.tournament-full': 'This tournament is full, at {most, number} entrants.',
  'refusal.already-begun': 'This tournament has already begun.',
  'refusal.barred': 'Your entry was removed from this tournament, so you cannot enter it again.',
  'refusal.not-open': 'Guessing opens {when}. That guess was ignored and cost nothing.',
  'refusal.not-open.sentEarly':
    'That guess was sent before this round opened, so it was ignored and cost nothing. Guess again!',
  'refusal.out-of-lives': 'You are out of lives for this round. If there is another, you start it afresh.',
  'refusal.all-played': 'You have already made all your guesses here. {start} takes you to a solo game.',

  'refusal.move-too-long':
    'In a knockout, `duration` is the time for one move, and may be at most 10 minutes.',
  'refusal.move-too-long-for-host':
    'A move in your knockout may take at most a minute. A longer `duration` takes Manage Messages or the host role.',
  'refusal.others-have-guessed':
    'Others have guessed in this tournament, so only a moderator may end it now.',
  'refusal.needs-two': 'A knockout takes at least two entrants, so it cannot begin yet.',
  'refusal.knockout-needs-posts':
    'I cannot post in this channel, and a knockout is played on cards that I post. Let me see it and send messages and links here, or use another.',
  'refusal.no-match': 'You have no match to play in this knockout right now.',
  'refusal.needs-role': 'Only those who have {role} may enter.',
  'refusal.too-long': '`{option}` may have at most {limit, number} characters.',
  'refusal.blank': '`{option}` needs something that people can see.',
  'refusal.reward-is-moderators':
    'Only a moderator may offer a reward. It takes Manage Messages or the host role.',
  'refusal.too-new.account': 'Your account is too new to enter for a prize here. You may enter {when}.',
  'refusal.too-new.member': 'You joined this server too recently to enter for a prize. You may enter {when}.',
  'refusal.would-be-over': '`duration` counts from its start, and that much has already passed.',
  'refusal.nothing-to-give': 'A giveaway needs a `reward` or a `prize`.',
  'refusal.nothing-to-win':
    '`winners` says how many get the `prize` or the `reward`, so give one of those too.',
  'refusal.nothing-to-award': 'This tournament has no prize or reward, so leave out `award`.',
  'refusal.nothing-to-reroll': 'No tournament here has given a prize or a reward in the last week.',
  'refusal.reroll-whom': 'It has several winners, so name the one to replace with `player`.',
  'refusal.not-a-winner': 'That player does not hold one of its winning places.',
  'refusal.nobody-next': 'Nobody else in its standings could take that place, so it stays as it is.',

  // Refusals of a schedule
  // English is read from every client, so the examples stay, here and in the description of `when`.
  'refusal.unreadable-time':
    'I could not read `when`. Write it like `fri 20:00`, `tomorrow 8pm`, `in 2 hours` or `2027-01-08 20:00`.',
  // {when} is a weekday, date and time. {readings}, below, is several of them, one to a line.
  'refusal.past-time': 'I read `when` as {when}, which has passed.',
  // Each line of {readings} also has the text to type for it.
  'refusal.ambiguous-time': '`when` could mean more than one time:\n{readings}\nWrite the one that you mean.',
  'refusal.needs-time-of-day': '`when` needs a time of day too, such as `20:00`.',
  'refusal.time-too-far': '`when` may be at most a year away.',
  'refusal.too-many-schedules':
    'This server already has {limit, number} schedules, which is the most. {upcoming} can cancel one.',
  'refusal.bad-ping.everyone': '`ping` cannot be everyone. Choose a role that people have asked to be in.',
  'refusal.bad-ping.host':
    'You may not mention that role here. Let anyone mention it in its settings, or choose another.',
  'refusal.bad-ping.bot':
    'I may not mention that role here. Let anyone mention it in its settings, or give me Mention Everyone.',
  // {format} is a format's title, and {when} is a weekday, date and time.
  'refusal.overlaps-schedule':
    'The scheduled {format} opens in that channel on {when}, and yours could still be running then. Make it shorter, or use another channel.',
  'refusal.schedule-gone': 'That schedule is no longer there.',
  'refusal.longer-than-repeat':
    'It lasts longer than the time between its runs. Shorten it, or repeat it less often.',
  'refusal.schedule-clash':
    'It would always run into another schedule in that channel: **{format}**, next on {when}. Choose another time or channel.',

  // Refusals in game channels and seasons
  'refusal.bad-cooldown': '`cooldown` must be from 0 to a day, written like `10s` or `2m`.',
  'refusal.bad-role': 'That `role` cannot be used. {cause}',
  'refusal.is-game-channel':
    'That is a game channel, so it cannot hold a tournament too. Use another channel.',
  'refusal.already-game-channel': 'That is a game channel already.',
  'refusal.has-tournaments':
    'That channel has a tournament, running or scheduled, so it cannot be a game channel too. Use another channel, or see {upcoming}.',
  'refusal.too-many-game-channels':
    'This server has as many game channels as it may: {channels}. Use {close} in one of them first.',
  'refusal.no-game-channel': 'There is no game open in this channel.',
  'refusal.number-changed':
    '⏳ That was meant for the number before, so it was ignored and cost nothing. Guess again on the newest card!',
  'refusal.cooling-down': '⏳ You may guess here again {when}. That one was ignored and cost nothing.',
  'refusal.nothing-to-leave':
    "This channel's game needs no leaving: guess whenever you like. {start} begins a game of your own.",
  'refusal.no-season': 'No season is running here. Someone with Manage Server can begin one with {season}.',
  'refusal.no-last-season': 'No season has ended here yet.',

  // Refusals in duels
  'refusal.duel-self': 'You cannot duel yourself. Name someone else, or name me to practise.',
  'refusal.duel-other-bot': 'Other bots do not know how to duel. Name a person, or name me.',
  'refusal.opponent-blocked': 'That member cannot play in this server.',
  'refusal.already-duelling':
    'You already have a duel, a challenge or a knockout going in {channel}, and may have one at a time.',
  'refusal.opponent-busy': 'They have a duel, a challenge or a knockout going. Try again when it is over.',
  'refusal.not-your-duel': "That duel is someone else's. {duel} starts one of your own.",
  'refusal.own-challenge': 'That is your own challenge, so someone else has to accept it.',
  'refusal.challenge-gone': 'That challenge is no longer open. {duel} starts another.',
  'refusal.not-accepted': 'Your challenge has not been accepted yet, so there is nothing to guess.',
  'refusal.duel-over': 'That duel is over. {duel} starts another.',
  'refusal.already-moved': 'You have made your move, and it stands. Your opponent has yet to make theirs.',
  'refusal.guess-due': 'It is time to guess, not to answer. Tap a number.',
  'refusal.answer-due': "First answer your opponent's guess, with **Truth** or **Lie**.",
  'refusal.lie-spent': 'You have told your one lie, so tap **Truth**. Nobody else has seen this.',

  // Refusals in moderation
  'refusal.unknown-zone':
    "I don't know that time zone. Try the largest city that keeps your time, such as `Paris` or `New York`, or an offset, such as `UTC+2`.",
  // {zones} is a list, joined by or.
  'refusal.ambiguous-zone': 'That time zone could be {zones}. Give it again, with the one that you mean.',
  'refusal.too-many-channels':
    'At most {limit, number} channels can be listed. Remove one, or clear the list to allow all.',
  'refusal.bad-age': '`{option}` must be from 0 to 365 days, written like `7d` or `12h`.',
  'refusal.changed-meanwhile':
    'Someone else has changed or stopped that since you opened it, so nothing was changed. Open it again to see how it stands.',
  'refusal.role-gone': 'That role has been deleted, so nothing was changed.',
  'refusal.not-a-player': 'Bots do not play here, so they have no points.',
  'refusal.cannot-attach': 'I need the Attach Files permission in this channel to send the export.',
  'refusal.export-too-large':
    "The export is larger than Discord's upload limit here, even compressed. Ask the bot's operator for it.",
  'refusal.already-answered': 'That question has been answered already, so this tap did nothing.',
  'refusal.old-question':
    'That question is over an hour old, so nothing was changed. Start again if you still want to.',
  // {cause} is a `role.cause.` sentence.
  'refusal.season-role':
    'Points decide who gets {role} this season, so only someone who may give it can adjust them. {cause}',
  'refusal.timed-out': 'I am timed out in this server and cannot post, so nothing was changed.',

  // Discord's command picker
  // The names of commands and options are not translated, so min, max and lives stay as they are.
  'command.guess': 'Guess the number',
  'command.guess.start': 'Start a game',
  'command.guess.start.lives': 'How many misses end the game: 1 to 100, or 0 for unlimited',
  'command.guess.start.difficulty': 'A ready-made game; min, max and lives override it',
  'command.guess.start.private': 'Show this game only to you',
  'command.guess.n': 'Make a guess',
  'command.guess.n.number': 'Your guess',
  'command.guess.exit': 'Give up and see the number, or leave a tournament',
  'command.guess.status': 'Show your current game again',
  'command.guess.help': 'Play, and everything else, by taps',
  'command.guess.stats': 'Games, streaks and points',
  'command.guess.stats.player': 'Whose stats, if not yours',
  'command.guess.leaderboard': "This server's best players",
  'command.guess.leaderboard.by': 'What to rank by',
  'command.guess.leaderboard.period': 'For points: since when',
  'command.guess.daily': "Today's puzzle: not every clue is true",
  'command.guess.duel': 'Challenge someone to a game of bluff',
  'command.guess.duel.opponent': 'Whom to challenge: leave out for anyone, or name me to practise',
  'command.guess.forget': 'Delete your data from every server',

  'command.tournament': 'Play together in this channel',
  'command.tournament.start': 'Open a tournament in this channel',
  'command.option.format': 'How it is played; a race unless you say',
  'command.option.rounds': 'How many rounds, 1 to 25 (race and golf)',
  'command.option.lives': 'Lives for each player in each round (race and golf)',
  'command.option.duration':
    "Like 90s, 5m, 1h30m or 7d: a race's round, a knockout's move, or the whole of the others",
  'command.option.prize': 'A role for the champion',
  'command.option.reward': 'Something that you will give the winner yourself, such as 1 month of Nitro',
  'command.option.winners': 'How many places get the prize or the reward, 1 to 10',
  'command.option.required_role': 'Only members with this role may enter',
  'command.option.scoring': 'For a race: who earns from a round',
  'command.tournament.schedule': 'Plan a tournament in this channel, once or again and again',
  'command.option.when': 'Like fri 20:00, tomorrow 8pm, in 2 hours or 2027-01-08 20:00',
  'command.option.repeat': 'Hold it again at the same time',
  'command.option.ping': 'A role to mention when entry opens',
  'command.tournament.upcoming': "This server's scheduled tournaments",
  'command.tournament.reroll': "Pass a winner's prize or reward to the next in the standings",
  'command.tournament.reroll.player': 'The winner to replace, if there are several',
  'command.tournament.end.award': 'Give the prize or the reward all the same',
  'command.tournament.join': "Enter this channel's tournament",
  'command.tournament.standings': 'Who is ahead, or the last result',
  'command.tournament.end': "End this channel's tournament early, with no title",
  'command.giveaway': 'Give something away: one guess each, and the closest wins',
  'command.giveaway.duration': 'Like 3d, or an end such as friday 18:00',
  'command.giveaway.prize': 'A role for each winner',

  'command.admin': 'Manage the guessing game in this server',
  'command.admin.panel': 'See everything that runs here, and add, change or stop it by taps',
  'command.admin.settings': "Show or change this server's settings",
  'command.option.timezone': 'Where days, weeks and months turn over',
  'command.option.host_role': 'Only this role and moderators may host tournaments',
  'command.option.difficulty': 'The game that a bare /guess start gives',
  'command.option.private': 'Show solo games, stats and boards only to whoever asked',
  'command.admin.settings.add_channel': 'Add a channel to play in; with none listed, all are allowed',
  'command.admin.settings.remove_channel': 'Take a channel off the list',
  'command.option.language': 'The language of tournaments and all else that is shared',
  'command.option.log_channel': "A channel that gets one line for each moderator's action",
  'command.option.account_age':
    'How old an account must be to enter for a prize or a reward, like 7d; 0 for any',
  'command.option.member_age':
    'How long someone must have been in the server to enter for one, like 3d; 0 for any',
  'command.admin.settings.clear': 'Unset a setting',
  'command.admin.reset': "Reset one player's scores, or everyone's",
  'command.admin.reset.player': 'Leave out to reset the whole server',
  'command.admin.block': 'Stop someone from playing, and hide them from the boards',
  'command.admin.block.player': 'Who to block',
  'command.option.reason': 'Why, for the log channel',
  'command.admin.adjust': 'Add points to a player, or take some away',
  'command.admin.adjust.player': 'Whose points',
  'command.option.points': 'How many to add; a negative number takes them away',
  'command.admin.unblock': 'Let someone play again',
  'command.admin.unblock.player': 'Who to unblock',
  'command.admin.channel': 'A channel that is one endless game',
  'command.admin.channel.open': 'Make this channel one endless game, or change its terms',
  'command.option.hints': 'What a miss is told; arrows unless you say',
  'command.option.cooldown': "The wait between one person's guesses, like 10s or 2m",
  'command.option.role': 'A role that moves to the latest finder',
  'command.admin.channel.close': "Reveal the number, and stop this channel's game",
  'command.admin.season': 'Seasons, with a live board and a champion',
  'command.admin.season.start': 'Start seasons, with their live board in this channel',
  'command.option.length': 'How long each lasts; a month unless you say',
  'command.admin.season.start.role': 'A role that moves to each champion',
  'command.admin.season.end': 'Close this season now, with its result, and start no other',
  'command.admin.daily': 'A message each day that calls everyone to the puzzle',
  'command.admin.daily.start': 'Post it in this channel each day',
  'command.option.time': "Like 09:00 or 6:30pm, on this server's clock; 09:00 unless you say",
  'command.admin.daily.stop': 'Stop the daily post',
  'command.admin.export': "Download this server's scores as CSV",

  'command.option.min': 'The lowest number it could be',
  'command.option.max': 'The highest number it could be',

  // The terminal game, which is not translated
  'terminal.welcome':
    'Welcome to guess the number!\nType a guess and press Enter, and I will say which way to go. A miss costs a life.\nType exit to give up. Ctrl-D leaves, and keeps the game for next time.\n',
  'terminal.ask.min': 'Lowest number [{usual, number}]: ',
  'terminal.ask.max': 'Highest number [{usual, number}]: ',
  'terminal.ask.lives': 'Lives, or 0 for unlimited [{usual, number}]: ',
  'terminal.askGuess':
    '({unlimited, select, true {unlimited lives} other {{lives, plural, one {# life} other {# lives}} left}}) Your guess: ',
  'terminal.askAgain': 'Play again? [Y/n] ',
  'terminal.resumed': 'Carrying on with your saved game.',
  'terminal.replaced': 'Your saved game had other settings, so it makes way for this one.',
  'terminal.saved': 'Your game is saved. Bye!',
  'terminal.score':
    'High score: {highScore, number} · {points, plural, one {# point} other {# points}} in all',
} as const;
