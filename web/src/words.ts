// The words of the page. Each picture has its own sentences, and shapes.ts those of the shapes.
import { say, type Words } from "./language";
import type { Problem } from "./materials";

export const LEADS: Record<Problem, Words> = {
  inversions: say(
    "Given the inversion table of a permutation, find that of its inverse.",
    "По таблице инверсий перестановки найдите таблицу инверсий обратной.",
  ),
  championship: say(
    "Order the teams so that their names, joined, give the smallest string.",
    "Расставьте команды так, чтобы из их названий сложилась наименьшая строка.",
  ),
  cards: say(
    "The cards are mixed up. For each book, find the book that holds its card.",
    "Карточки перепутаны. Для каждой книги найдите, в какой книге лежит её карточка.",
  ),
};

export const TOO_LARGE_TO_DRAW: Record<Problem, Words> = {
  inversions: say("The picture takes up to 16 numbers.", "На рисунке помещается до 16 чисел."),
  championship: say(
    "The picture takes up to 16 teams, with names of up to 20 printable letters.",
    "На рисунке помещается до 16 команд с названиями до 20 печатных букв.",
  ),
  cards: say(
    "The picture takes up to 16 books, with titles of up to 20 printable letters.",
    "На рисунке помещается до 16 книг с названиями до 20 печатных букв.",
  ),
};

export const WORDS = {
  about: say(
    "All of this runs in your browser. Nothing that you type leaves it.",
    "Всё работает в вашем браузере. То, что вы вводите, никуда не отправляется.",
  ),
  cannotStart: say(
    "The page cannot start. It needs a recent browser, with WebAssembly switched on.",
    "Страница не запускается. Нужен современный браузер с включённым WebAssembly.",
  ),
  statement: say("Statement", "Условие"),
  toStatement: say("Read the statement ↓", "Читать условие ↓"),

  test: say("Test", "Тест"),
  testHint: say(
    "Type or paste a test, or drop a file on the page.",
    "Наберите или вставьте тест либо перетащите файл на страницу.",
  ),
  example: say("Example", "Пример"),
  nextExample: say("Next example", "Другой пример"),
  open: say("Open a file", "Из файла"),
  clear: say("Clear", "Очистить"),
  download: say("Download", "Скачать"),
  copy: say("Copy", "Копировать"),
  copied: say("Copied.", "Скопировано."),
  copyByHand: say("It is selected: copy it yourself.", "Текст выделен: скопируйте его вручную."),
  shownInPart: (bytes: Words) =>
    say(
      `Only the start of ${bytes.en} bytes is shown.`,
      `Показано только начало. Всего байт: ${bytes.ru}.`,
    ),
  tooLarge: (megabytes: number) =>
    say(
      `That is too large: the page takes up to ${megabytes} MB.`,
      `Это слишком много: страница принимает до ${megabytes} МБ.`,
    ),
  unreadable: (name: string) =>
    say(`${name} cannot be read as a file.`, `Не удалось прочитать ${name} как файл.`),
  emptyFile: (name: string) => say(`${name} is empty.`, `Файл ${name} пуст.`),
  garbled: say(
    "Some bytes cannot be shown, so this cannot be edited or drawn. Save the file as UTF-8.",
    "Часть байтов не удаётся показать, поэтому правка и рисунок недоступны. Сохраните файл в UTF-8.",
  ),
  oneFile: say("Drop one file at a time.", "Перетаскивайте по одному файлу."),

  share: say("Share", "Поделиться"),
  link: say("A link to this test", "Ссылка на этот тест"),
  linkToDisk: say(
    "It leads to the file on your disk. For another copy of the page, add the part from # on to its address.",
    "Ссылка ведёт к файлу на вашем диске. Для другой копии страницы допишите к её адресу часть от знака #.",
  ),
  unfitForLink: say(
    "Only a small test of plain text fits in a link. Download this one instead.",
    "В ссылку помещается только небольшой тест из обычного текста. Этот тест можно скачать.",
  ),

  answer: say("Answer", "Ответ"),
  faultyTest: say("A fault in the test", "Ошибка в тесте"),
  beyond: say(
    "Such a test goes beyond the statement, so a right solution may fail on it.",
    "Такой тест не отвечает условию, поэтому верное решение может его не пройти.",
  ),
  line: (line: number) => say(`Line ${line}`, `Строка ${line}`),

  make: say("Make a test", "Создать тест"),
  shape: say("Shape", "Вид"),
  size: say("Size", "Размер"),
  seed: say("Seed", "Seed"),
  makeIt: say("Make", "Создать"),
  largest: say("Largest", "Наибольший"),
  nextSeed: say("Next seed", "Другой seed"),
  repeats: say(
    "Repeated titles go beyond the statement, so a right solution may fail on them.",
    "По условию названия не повторяются, поэтому верное решение может не пройти такой тест.",
  ),
  sizeMatters: say(
    "Some mistakes show only at the largest size.",
    "Некоторые ошибки видны только на тесте наибольшего размера.",
  ),
  sizeRule: (most: Words) =>
    say(
      `The size is a whole number from 1 to ${most.en}.`,
      `Размер — целое число от 1 до ${most.ru}.`,
    ),
  seedRule: say(
    "The seed is a whole number from 0 to 2⁶⁴ − 1.",
    "Seed — целое число от 0 до 2⁶⁴ − 1.",
  ),

  check: say("Check your output", "Проверить свой ответ"),
  yourOutput: say(
    "What your program printed for this test",
    "Что ваша программа вывела на этом тесте",
  ),
  checkNeedsTest: say("Mend the test first.", "Сначала исправьте тест."),
  accepted: say("Accepted", "Верно"),
  wrongAnswer: say("Wrong answer", "Неверный ответ"),
  wrongFormat: say("Wrong format", "Неверный формат"),
  failed: say("The checker failed", "Сбой проверки"),

  picture: say("Step by step", "По шагам"),
  noPicture: say(
    "The picture appears when the test has no fault.",
    "Рисунок появится, когда в тесте не будет ошибок.",
  ),
  first: say("To the start", "В начало"),
  back: say("Step back", "Шаг назад"),
  play: say("Play", "Запустить"),
  pause: say("Pause", "Пауза"),
  forward: say("Step forward", "Шаг вперёд"),
  step: say("Step", "Шаг"),
  speed: say("Speed", "Скорость"),

  solutions: say("Solutions", "Решения"),
  tryFirst: say(
    "Try it yourself first. C++ and Python are short and plain; C is the fast one.",
    "Сначала попробуйте сами. Решения на C++ и Python короткие и простые, на C — быстрое.",
  ),
};
