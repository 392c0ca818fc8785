import { describe, expect, test } from 'vitest';
import { entryOf, hitsAmong, offered, searchCards } from '../book.ts';

describe('short forms', () => {
  test.each([
    ['Bob Lind', 'Robert Lind'],
    ['Bill', 'William Ash'],
    ['Peggy', 'Margaret Ash'],
    ['Bob', 'Rob Ash'],
    ['Catherine', 'Kathryn Ash'],
    ['Sepp Huber', 'Josef Huber'],
    ['Baerbel', 'Barbara Huber'],
    ['Pepe', 'José Ruiz'],
    ['tono', 'Antonio Ruiz'],
    ['Саша', 'Александр Орлов'],
    ['Sasha Orlov', 'Александр Орлов'],
    ['Sasha', 'Aleksandr Orlov'],
    ['Ваня', 'Ivan Orlov'],
    ['Yuri', 'Iurii Orlov'],
    ['Alexei', 'Aleksey Orlov'],
    ['Giorgos', 'Γεώργιος Μακρής'],
    ['Kostas', 'Konstantinos Makris'],
    ['Kasia', 'Katarzyna Nowak'],
  ])('%s and %s find each other', async (query, card) => {
    expect(await offered(query, [card, 'Zed Ash'])).toEqual([card]);
    const [given = ''] = card.split(' ');
    expect(await searchCards(given, [query])).toHaveLength(1);
  });

  test.each([
    ['Bob', 'Bert Ash'],
    ['Bob', 'Ann Roberts'],
    ['Al', 'Sasha Ash'],
    ['Bob', 'Ann Ash|NOTE:Robert'],
    ['Bob Lind', 'Robert Ash'],
  ])('%s does not offer %s', async (query, card) => expect(await searchCards(query, [card])).toEqual([]));

  test.each([
    ['Chema Ruiz', 'José María Ruiz', 'José Ruiz'],
    ['Maite', 'María-Teresa Ruiz', 'María Ruiz'],
    ['Hajo Roth', 'Hans Joachim Roth', 'Hans Roth'],
    ['José María Ruiz', 'Chema Ruiz', 'Pepe Ruiz'],
    ['Hans-Joachim Roth', 'Hajo Roth', 'Achim Roth'],
  ])('%s offers %s, a double name or its short form, but not %s', async (query, card, other) => {
    expect(await offered(query, [card, other])).toEqual([card]);
  });

  test('come beside the exact hits, which are not marked', async () => {
    expect(await searchCards('bill', ['William Ash', 'Bill Ash', 'NOTE:billing', 'Jill Ash'])).toMatchObject([
      { card: 'Bill Ash', approximate: undefined },
      { card: 'NOTE:billing', approximate: undefined },
      { card: 'William Ash', approximate: 'variant', matched: ['FN'] },
    ]);
  });

  test('are given names, but a card may have its names swapped', async () => {
    const cards = [
      entryOf('FN:Sarah Thomas', 'N:Thomas;Sarah;;;'),
      entryOf('FN:Lind Thomas', 'N:Thomas;Lind;;;'),
    ];
    expect(await hitsAmong(cards, 'Tom')).toEqual([]);
    expect(await hitsAmong(cards, 'Tom Lind')).toMatchObject([{ card: cards[1] }]);
  });

  test('keep to the fields that are searched', async () => {
    expect(await searchCards('Bob', ['Robert Lind'], ['ORG'])).toEqual([]);
  });
});

describe('Latin spellings', () => {
  test.each([
    ['Иван Петров', 'Ivan Petrov, Iwan Petrow, petroff'],
    ['Юрий Жуков', 'Yuri, Iurii Zhukov, Jurij Schukow, Youri Joukov, Yury'],
    ['Алексей Щукин', 'Alexei, Aleksey Shchukin, Aleksej Schukin, Alexey'],
    ['Пётр Чайковский', 'Pyotr Tchaikovsky, Petr Chaykovskiy, Peter Tschaikowski'],
    ['Наталья Ильина', "Natalia Ilyina, Natalya Ilina, Natalja Il'ina"],
    ['Евгений Хрущёв', 'Yevgeny Khrushchev, Evgenii Hruschov'],
    ['Анна Вишневская', 'Vishnevskaya, Vishnevsky'],
    ['Ольга Петрова', 'Petrov, Olga Petrowa'],
    ['Сергій Шевченко', 'Serhii Shevchenko, Sergiy'],
    ['Ђорђе Петровић', 'Djordje Petrovic, Đorđe Petrović'],
    ['Γιώργος Παπαδόπουλος', 'Giorgos Papadopoulos, Yorgos, Georgios Papadopulos'],
    ['Ευάγγελος Οικονόμου', 'Evangelos Oikonomou, Economou, Vangelis Ikonomou'],
    ['Χρήστος Μπακογιάννης', 'Christos Bakoyannis, Hristos Bakogiannis'],
    ['王小明', 'Wang Xiaoming, Xiao Ming Wang, Xiaoming, wangxiaoming, Wong, Xiao-Ming'],
    ['曾 丽华', 'Zeng Lihua, Li Hua Tsang'],
    ['欧阳志强', 'Ouyang Zhiqiang, Zhi Qiang Ou Yang'],
    ['김민준', 'Kim Minjun, Min-joon Kim'],
    ['X-PHONETIC-LAST-NAME:サトウ|X-PHONETIC-FIRST-NAME:ショウタ', 'Shota Sato'],
    ['Ivan Petrov', 'Иван Петров'],
    ['Xiaoming Wang', '王小明'],
    ['Wang Xiao Ming', '王小明'],
  ])('%s is found by %s', async (card, queries) => {
    for (const query of queries.split(', ')) {
      expect(await searchCards(query, [card, 'Zed']), query).toMatchObject([
        { card, approximate: 'variant' },
      ]);
    }
  });

  test.each([
    ['Ivan Petrov', 'Иван Попов'],
    ['Wang Ming', '王小明'],
    ['汪', '王'],
  ])('%s does not offer %s', async (query, card) => expect(await searchCards(query, [card])).toEqual([]));

  test('may be mistyped', async () => {
    expect(await offered('Kuznetsvo', ['Иван Кузнецов'])).toHaveLength(1);
  });
});

describe('names that sound alike and other forms of a word', () => {
  test.each([
    ['Mayer', 'Ann Meier'],
    ['Bob Mayer', 'Robert Meier'],
    ['Dr. Mayer', 'Ann Meier'],
    ['Yusuf', 'Youssef Amin'],
    ['Brown', 'Ann Braun'],
    ['plumber', 'Ann|ORG:Quickfix Plumbing & Heating'],
    ['my plumbers', "Joe's Plumbing"],
    ['plumbing', 'Ann|TITLE:Plumber'],
    ['baking', 'Ann|ORG:Corner Bakery'],
    ['electrician Leeds', 'Ann|ORG:Volt Electrical|ADR:Leeds'],
    ['photographer', 'Ann|CATEGORIES:Photography'],
    ['allergy', 'Ann|NOTE:allergic to nuts'],
  ])('%s offers %s', async (query, card) => {
    expect(await searchCards(query, [card, 'Mary Moore'])).toMatchObject([{ card, approximate: 'alike' }]);
  });

  test.each([
    ['Mayer', 'Maria'],
    ['Maria', 'Mario'],
    ['Tim', 'Tom'],
    ['Bill', 'Bell'],
    ['Parker', 'Ann Park|ADR:1 Park Avenue'],
    ['Miller', 'Ann Mills'],
    ['plumber', 'NOTE:likes plums'],
  ])('beside an exact hit, %s does not offer %s', async (query, card) => {
    expect(await offered(query, [query, card])).toEqual([]);
  });

  test('follow the exact hits and the usual variants', async () => {
    const cards = ['Rob Mayer', 'Robert Mayer', 'Rob Meier'];
    expect((await searchCards('Rob Mayer', cards.toReversed())).map(({ card }) => card)).toEqual(cards);
  });

  test('keep to the fields that are searched', async () => {
    expect(await searchCards('Mayer', ['Meier'], ['ORG'])).toEqual([]);
    expect(await searchCards('plumber', ['Ann|ORG:Plumbing'], ['FN'])).toEqual([]);
  });
});

describe('with no hit at all', () => {
  const lind = 'Robert Lind|TITLE:Dentist|NOTE:Allergic to nuts';
  test.each([
    ['Dr. Lind', lind],
    ['Prof. Dr. Bob Lind, PhD', lind],
    ['Herr Lnid', lind],
    ['Robert J. Lind', lind],
    ['Robert Lind Jr.', lind],
    ['dentists', lind],
    ['my dentist', lind],
    ['the Linds', lind],
    ['allergies', lind],
    ['Oma Lind', lind],
    ['dentists in Munich', 'Ann|TITLE:Dentist|ADR:Am Markt 1 München'],
    ['Ann from Beijing', 'Ann|ADR:北京市'],
    ['nannies', 'Ann|TITLE:Nanny'],
    ['Zahnärzte', 'Ann|TITLE:Zahnarzt'],
    ['Lehrerinnen', 'Ann|TITLE:Lehrerin'],
    ['the Petrovs', 'Иван Петров'],
    ['Robert Lind', 'R. Lind'],
    ['Petersen', 'Ann Peterson'],
  ])('%s offers %s', async (query, card) => {
    expect(await offered(query, [card, 'Dennis Ash', 'Mary R. Lund', 'R. L.'])).toEqual([card]);
  });

  test('nothing is forgiven while something matches', async () => {
    expect(await searchCards('Dr. Lind', ['Dr. Ann Lind', 'Robert Lind'])).toMatchObject([
      { card: 'Dr. Ann Lind' },
    ]);
  });

  test('a title that matches by chance does not hide the others of the name', async () => {
    expect(
      await searchCards('Dr. Lind', ['Ann Lind|ADR:4 Mill Drive', 'Robert Lind', 'NOTE:Lind']),
    ).toMatchObject([
      { card: 'Ann Lind|ADR:4 Mill Drive', approximate: undefined },
      { card: 'Robert Lind', approximate: 'forgiven' },
    ]);
    expect(await offered('Don Lind', ['Donald Lind', 'Robert Lind'])).toEqual([]);
    expect(await offered('Dr. Lind', ['Ann Lind|TITLE:Dr. med.', 'Robert Lind'])).toEqual([]);
  });

  test.each(['Dr.', 'Dr. Quill', 'Mrs J.'])('%s offers nobody', async (query) => {
    expect(await searchCards(query, [lind])).toEqual([]);
  });
});
