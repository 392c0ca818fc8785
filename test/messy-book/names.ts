// A given name is followed by its short forms, and a name in another script by its Latin spelling.

export interface Name {
  written: string;
  latin?: string;
  shortForms: string[];
}

export interface Culture {
  countries: string[];
  given: Name[];
  family: Name[];
  /** The family name comes first, with no space after it. */
  unspaced?: boolean;
}

/** Reads `Robert/Bob/Rob` and `Иван=Ivan/Ваня`. */
function names(list: string): Name[] {
  return list.split(/\s+/).map((entry) => {
    const [full = '', ...shortForms] = entry.replaceAll('_', ' ').split('/');
    const [written = '', latin] = full.split('=');
    return { written, latin, shortForms };
  });
}

const ENGLISH: Culture = {
  countries: ['US', 'GB'],
  given: names(`Robert/Bob/Rob William/Bill/Will Elizabeth/Liz/Beth Margaret/Peggy/Maggie Richard/Dick/Rick
    James/Jim Katherine/Kate/Kathy Michael/Mike Thomas/Tom Jennifer/Jen/Jenny Edward/Ted/Ed Susan/Sue
    Anthony/Tony Rebecca/Becky Charles/Chuck/Charlie Patricia/Trish Joseph/Joe Deborah/Debbie Daniel/Dan
    Victoria/Vicky Andrew/Andy Stephen/Steve Dorothy/Dot David/Dave Nicholas/Nick Abigail/Abby Grace Oliver
    Emma Ian Heather Colin Fiona Brian Laura Keith Hazel Owen Ruth Mark Mary Paul Paula Alice Ethan Chloe`),
  family:
    names(`Smith Johnson Brown Taylor Miller Wilson Moore Clark Hall Young Wright Walker Green Baker Adams
    Nelson Carter Mitchell Turner Parker Collins Stewart Morris Cook Bell Murphy Bailey Cooper Reed Ward Brooks
    Gray Watson Price Bennett Wood Barnes Ross Coleman Jenkins Perry Powell Long Hughes Foster Butler Simmons
    O'Brien O'Neill McDonald MacLeod Lind Ashworth Pemberton Thackeray Whitlock Fairbairn Holloway Kingsley
    Lloyd-Jones Okafor Patel Singh Nguyen Cohen Kowalski Sullivan Fletcher Garner Hobbs Ingram Lambert Marsh
    Norris Osborne Pratt Quinn Rhodes Sharpe Tucker Underwood Vaughan Webb Yates Abbott Blake Chandler Doyle`),
};

const GERMAN: Culture = {
  countries: ['DE', 'DE', 'DE', 'AT', 'CH'],
  given: names(`Johannes/Hannes/Hans Wolfgang/Wolf Katharina/Kathi Josef/Sepp Friedrich/Fritz Ursula/Uschi
    Gabriele/Gabi Maximilian/Max Sebastian/Basti Susanne/Susi Matthias/Matze Franziska/Franzi Ulrich/Uli
    Andreas/Andi Barbara/Bärbel Heinrich/Heinz Magdalena/Lena Jürgen Jörg Björn Günter Sören Anna Petra Peter
    Stefan Stefanie Monika Uwe Birgit Lukas Julia Julian Jonas Heike Karsten Sabine Martin Martina Christian`),
  family: names(`Müller Schmidt Schneider Fischer Weber Meyer Wagner Becker Schulz Hoffmann Schäfer Koch Bauer
    Richter Klein Schröder Neumann Schwarz Zimmermann Braun Krüger Hartmann Lange Werner Krause Lehmann Köhler
    Herrmann König Huber Kaiser Fuchs Möller Weiß Jung Hahn Vogel Günther Keller Winkler Berger Roth Böhm Jäger
    Groß Seidel Brandt Haas Schreiber Dietrich Ziegler Kühn Pohl Engel Horn Busch Bergmann Voigt Sauer Pfeiffer
    von_Arnim Meier-Lüdke Yılmaz Öztürk Nowak Lindner Förster Thiele Kraft Ebert Büttner Rößler Straub Wendt`),
};

const SPANISH: Culture = {
  countries: ['ES', 'MX'],
  given: names(`José/Pepe Francisco/Paco Dolores/Lola Guadalupe/Lupe Ignacio/Nacho Enrique/Quique Jesús/Chucho
    Concepción/Concha Manuel/Manolo Rosario/Charo Guillermo/Memo Eduardo/Lalo Teresa/Tere Mercedes/Merche María
    Mario Lucía Andrés Sofía Ramón Inés Carlos Carla Álvaro Nuria`),
  family:
    names(`García Rodríguez González Fernández López Martínez Sánchez Pérez Gómez Martín Jiménez Ruiz Díaz
    Hernández Moreno Muñoz Álvarez Romero Gutiérrez Navarro Torres Domínguez Vázquez Ramos Ibáñez Peña de_la_Cruz
    García_Márquez López_Ortega Castillo Ortiz Rubio Molina Delgado Suárez Núñez Iglesias Medina Garrido Cortés`),
};

const RUSSIAN_MEN: Culture = {
  countries: ['RU', 'RU', 'DE'],
  given: names(`Иван=Ivan/Ваня Александр=Alexander/Саша Алексей=Alexei/Лёша Юрий=Yuri/Юра Дмитрий=Dmitry/Дима
    Михаил=Mikhail/Миша Сергей=Sergey/Серёжа Евгений=Evgeny/Женя Николай=Nikolai/Коля Пётр=Pyotr/Петя
    Владимир=Vladimir/Володя Фёдор=Fyodor/Федя Андрей=Andrei Яков=Yakov Максим=Maxim`),
  family: names(`Петров=Petrov Смирнов=Smirnov Кузнецов=Kuznetsov Соколов=Sokolov Жуков=Zhukov Щукин=Shchukin
    Чайковский=Tchaikovsky Ковалёв=Kovalev Яковлев=Yakovlev Хомяков=Khomyakov Васильев=Vasiliev Зайцев=Zaitsev
    Волков=Volkov Орлов=Orlov Морозов=Morozov Белый=Bely Егоров=Yegorov Шевченко=Shevchenko Лебедев=Lebedev`),
};

const RUSSIAN_WOMEN: Culture = {
  countries: ['RU', 'RU', 'DE'],
  given: names(`Мария=Maria/Маша Екатерина=Ekaterina/Катя Наталья=Natalia/Наташа Татьяна=Tatiana/Таня
    Ольга=Olga/Оля Юлия=Yulia/Юля Елена=Elena/Лена Анастасия=Anastasia/Настя Ксения=Ksenia Людмила=Lyudmila`),
  family: names(`Петрова=Petrova Иванова=Ivanova Попова=Popova Новикова=Novikova Цветаева=Tsvetaeva
    Соловьёва=Solovyova Фёдорова=Fedorova Ильина=Ilyina Вишневская=Vishnevskaya Козлова=Kozlova`),
};

const GREEK: Culture = {
  countries: ['GR'],
  given: names(`Γιώργος=Giorgos Γεώργιος=Georgios Δημήτρης=Dimitris Γιάννης=Yannis Νίκος=Nikos Βασίλης=Vasilis
    Χρήστος=Christos Ευάγγελος=Evangelos Κωνσταντίνος=Konstantinos Θεόδωρος=Theodoros Σταύρος=Stavros`),
  family: names(`Παπαδόπουλος=Papadopoulos Οικονόμου=Oikonomou Γεωργίου=Georgiou Νικολάου=Nikolaou
    Βλάχος=Vlachos Αντωνίου=Antoniou Μπακογιάννης=Bakoyannis Καραγιάννης=Karagiannis Μακρής=Makris`),
};

const CHINESE: Culture = {
  countries: ['CN'],
  unspaced: true,
  given: names(`小明=Xiaoming 伟=Wei 芳=Fang 秀英=Xiuying 静=Jing 建国=Jianguo 丽华=Lihua 志强=Zhiqiang 敏=Min
    海燕=Haiyan 俊杰=Junjie 欣怡=Xinyi`),
  family: names(`王=Wang 李=Li 张=Zhang 刘=Liu 陈=Chen 杨=Yang 黄=Huang 赵=Zhao 周=Zhou 吴=Wu 曾=Zeng 吕=Lu`),
};

/** Each as often as it is common in the book. */
export const CULTURES: Culture[] = [
  ...Array.from({ length: 8 }, () => ENGLISH),
  ...Array.from({ length: 7 }, () => GERMAN),
  SPANISH,
  SPANISH,
  RUSSIAN_MEN,
  RUSSIAN_WOMEN,
  GREEK,
  CHINESE,
];
