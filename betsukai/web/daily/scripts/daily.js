// The daily site's views. The address says which: `#archive`, a day's puzzle as in `#2027-01-31/2`,
// its answer as in `#2027-01-31/2/answer`, or else today's.

import { byId, html, icon } from "../../player/scripts/dom.js";
import { book, tr } from "../../player/scripts/language.js";
import { closePuzzle, gameInPlay, openPuzzle, showState } from "../../player/scripts/play.js";
import { answerLink, linkTo, showArchive, todayLink, whatComes } from "./archive.js";
import { countOn, dateInWords, latestBy, nextAfter, today } from "./calendar.js";
import { openUntil, record, resultOf, solvedNumbers, stateOn, streaks } from "./diary.js";
import { fileOf, keepOffline, prepareInstalling } from "./installing.js";
import { resultInWords, shareButton } from "./result.js";
import { Timer } from "./timer.js";

const ADDRESS = /^#(\d{4}-\d\d-\d\d)(?:\/(\d+))?(\/answer)?$/;
const SHORT_DATE = { weekday: "short", day: "numeric", month: "short" };

const loaded = new Map(); // by day, its puzzles
const timer = new Timer(() => gameInPlay()?.isSolved && showState());
const streak = html("a", { id: "streak", href: "#archive" });
const tabs = html("nav");
let [visit, shownDay, knownToday] = [undefined, undefined, today()];

function puzzlesOn(day) {
  return new Promise((resolve) => {
    if (loaded.has(day)) return resolve(loaded.get(day));
    const script = html("script", { src: fileOf(day) });
    script.onload = script.onerror = () => {
      script.remove();
      const puzzles = script.puzzles?.map((puzzle, index) => ({ ...puzzle, number: index + 1 }));
      if (puzzles) {
        loaded.set(day, puzzles);
        keepOffline(day);
      }
      resolve(puzzles);
    };
    return document.head.append(script);
  });
}

async function showAddressed() {
  const mine = (visit = {});
  closePuzzle();
  timer.follow();
  const [, asked, number, answer] = ADDRESS.exec(location.hash) ?? [];
  const day = (shownDay = asked ?? latestBy(today()) ?? nextAfter(today()));
  if (location.hash === "#archive" || (!asked && day > openUntil())) return showArchive();
  if (!countOn(day)) return showArchive(tr("There is no puzzle on that day."));
  if (day > openUntil())
    return showArchive(tr("That puzzle comes on {date}.", { date: dateInWords(day) }));
  const puzzles = await puzzlesOn(day);
  if (mine !== visit) return undefined;
  if (!puzzles) return showArchive(tr("The puzzle could not be loaded. Are you offline?"));
  const puzzle = puzzles[number - 1] ?? unsolvedOf(day, puzzles) ?? puzzles[0];
  const host =
    answer && hasAnswers(day) ? answerHost(day, puzzles) : playHost(day, puzzles, puzzle);
  return openPuzzle(puzzle, host);
}

const unsolvedOf = (day, puzzles) => puzzles.find((each) => !resultOf(day, each).solved);

// Not while the day's puzzles can still count for a streak.
const hasAnswers = (day) => day < today() && (day < latestBy(today()) || !nextAfter(day));

function playHost(day, puzzles, puzzle) {
  return {
    onOpen() {
      showHeader(day, puzzles, puzzle, "");
      timer.follow(day, puzzle);
    },
    onHint: () => record(day, puzzle, ({ hints }) => ({ hints: hints + 1 })),
    onChange({ isBegun, isSolved }) {
      if (!isBegun) return;
      const wasSolved = resultOf(day, puzzle).solved;
      if (isSolved) timer.tick();
      record(day, puzzle, ({ begun = today() }) => ({
        begun,
        solved: isSolved ? today() : undefined,
      }));
      if (isSolved && !wasSolved) showHeader(day, puzzles, puzzle, "");
    },
    onward() {
      const next = unsolvedOf(day, puzzles);
      const isLatest = day === latestBy(today());
      const note = [resultInWords(day, puzzle), !next && isLatest && whatComes()];
      const isTodayOpen = countOn(today()) && stateOn(today()) !== "solved";
      const away = isTodayOpen ? todayLink() : linkTo("archive", tr("Archive"));
      const onward = next ? linkTo(`${day}/${next.number}`, tr("Next puzzle")) : away;
      return { note: note.filter(Boolean).join("\n"), buttons: [shareButton(day, puzzle), onward] };
    },
  };
}

function answerHost(day, puzzles) {
  return {
    showsAnswer: true,
    onOpen: (puzzle) => showHeader(day, puzzles, puzzle, "/answer"),
    onward: ({ title, number }) => ({
      text: title ? tr("The answer: {title}", { title }) : tr("The answer"),
      buttons: [linkTo(`${day}/${number}`, tr("Play this one")), todayLink()],
    }),
  };
}

function showHeader(day, puzzles, puzzle, ending) {
  const year = day.slice(0, 4) === today().slice(0, 4) ? {} : { year: "numeric" };
  const about = [dateInWords(day, { ...SHORT_DATE, ...year }), puzzle.level];
  byId("heading").textContent = about.join(" · ");
  byId("level").textContent = puzzle.heading; // for the printed sheet
  const { current } = streaks();
  streak.hidden = !current;
  streak.title = streak.ariaLabel = tr("Streak: {count}", { count: current });
  streak.replaceChildren(icon("flame"), current);
  const solved = solvedNumbers(day);
  const tab = ({ number, name }) => {
    const words = solved.includes(number) ? [name, icon("solved")] : name;
    const link = linkTo(`${day}/${number}${ending}`, words, "tab");
    if (number === puzzle.number) link.ariaCurrent = "page";
    return link;
  };
  const links = [
    html("div", {}, puzzles.length > 1 ? puzzles.map(tab) : html("b", {}, puzzle.heading)),
    ...(ending ? [] : asides(day, puzzle)),
  ];
  tabs.replaceChildren(...links);
  const chosen = tabs.querySelector("[aria-current]");
  if (chosen) links[0].scrollLeft = chosen.offsetLeft - links[0].clientWidth / 3;
}

function asides(day, { number }) {
  if (day === latestBy(today()) && !hasAnswers(day)) return answerLink("aside");
  return hasAnswers(day) ? [linkTo(`${day}/${number}/answer`, tr("The answer"), "aside")] : [];
}

// At midnight a puzzle that is under way stays. Otherwise the page is loaded again, as the site may
// have been published again, and a visitor who was on the latest day goes on to the new one.
function followTheDate() {
  if (document.hidden || today() === knownToday) return;
  const [game, wasLatest] = [gameInPlay(), shownDay === latestBy(knownToday)];
  knownToday = today();
  if (game?.isBegun && !game.isSolved)
    return history.replaceState(null, "", `#${shownDay}/${game.puzzle.number}`);
  if (game && wasLatest) history.replaceState(null, "", "#today");
  location.reload();
}

function setUpHeader() {
  const header = byId("play").querySelector("header");
  const archive = linkTo("archive", icon("calendar"));
  archive.title = archive.ariaLabel = tr("Archive");
  byId("number").textContent = book.title;
  header.replaceChildren(archive, header.querySelector("h1"), streak, timer.element);
  header.after(tabs);
}

setUpHeader();
addEventListener("hashchange", showAddressed);
addEventListener("online", () => gameInPlay() || showAddressed());
addEventListener("storage", () => location.hash === "#archive" && showArchive());
document.addEventListener("visibilitychange", followTheDate);
setInterval(followTheDate, 1000);
byId("list").hidden = true;
showAddressed();
prepareInstalling();
