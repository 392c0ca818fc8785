// The Latin spellings that passports, other languages and habit give a letter or a pair of letters, beside the one
// from any-ascii. Letters are folded, so и also stands for й, and е for ё. A dash means that nothing is written.

const CYRILLIC = `
в: w f ff | г: h gh gu | е: ye je ie yo jo io | ж: j z g sch sh | з: s | и: y j | к: c ck | с: ss c | т: th
у: ou oo | ф: ph | х: h ch | ц: tz c z cz | ч: tch tsch c cz | ш: sch ch s sz | щ: sch sh sht sc schtsch stch
ъ: - a u y | ы: i | ь: - i y j | ю: iu ju u you iou | я: ia ja | і: y yi ji | є: ye je e | ј: y i | ћ: c ch
ђ: d | љ: l | њ: n | џ: dz dzh j
ии: i y | іи: i y | ыи: i y | ия: ia ya ja | ія: ia ya ja | кс: x | дж: j | др: der dre | тр: ter
че: cho tcho tscho | ше: sho scho | ще: shcho scho schtscho
`;

const GREEK = `
β: b | γ: y gh | δ: dh th | η: e | ι: y j | κ: c | λ: ll | ν: nn | ξ: ks | ρ: rh | σ: ss | υ: i u | φ: ph
χ: h kh
αι: e | αυ: av af | γγ: ng g | γι: y j | γκ: g ng nk | ει: i | ευ: ev ef | μπ: b mb | ντ: d nd | οι: i e
ου: u oo | τζ: j dz
`;

/** Characters that are read otherwise in a name, and family names in Wade-Giles, Cantonese and Hokkien. */
const CHINESE = `
曾: zeng tsang tseng | 单: shan | 單: shan | 解: xie | 仇: qiu | 朴: piao park | 区: ou au | 區: ou au | 查: zha
乐: yue | 樂: yue | 翟: zhai | 覃: qin | 长: chang | 長: chang | 重: chong | 柏: bo | 缪: miao | 繆: miao | 盖: ge
尉: yu | 茜: xi qian | 都: du | 朝: zhao chao | 行: xing hang | 吕: lv lyu lui | 呂: lv lyu lui | 沈: shen shum sim
王: wong ong | 李: lee | 张: chang cheung teo | 張: chang cheung teo | 刘: lau | 劉: lau | 陈: chan tan | 陳: chan tan
杨: yeung | 楊: yeung | 黄: wong hwang ng | 黃: wong hwang ng | 赵: chao chiu | 趙: chao chiu | 周: chou chow chau
吴: ng goh woo | 吳: ng goh woo | 徐: hsu tsui | 许: hsu hui | 許: hsu hui | 孙: suen | 孫: suen | 朱: chu | 高: kao ko
林: lam lim | 何: ho | 郭: kuo kwok | 罗: lo law | 羅: lo law | 梁: leung leong | 宋: sung soong | 郑: cheng | 鄭: cheng
谢: hsieh tse | 謝: hsieh tse | 蔡: tsai choi chua | 邓: teng tang | 鄧: teng tang | 冯: fung | 馮: fung | 曹: tsao
萧: hsiao siu | 蕭: hsiao siu | 叶: yeh yip ip | 葉: yeh yip ip | 蒋: chiang | 蔣: chiang | 江: chiang kong | 苏: so
蘇: so | 潘: poon | 邱: chiu yau | 钟: chung | 鍾: chung | 谭: tam | 譚: tam | 胡: wu woo | 余: yee | 洪: hung
卜: bu | 繁: po | 秘: bi | 折: she | 种: chong | 種: chong | 召: shao | 员: yun | 員: yun | 隗: kui
`;

const KOREAN = `
김: kim | 이: lee yi rhee | 박: park pak | 최: choi | 정: jung chung | 강: kang | 조: cho | 윤: yoon | 장: chang
임: lim | 오: oh | 서: suh | 신: shin | 권: kwon | 안: ahn | 류: ryu yoo | 유: yoo | 문: moon | 고: ko koh | 백: baek paik
영: young | 현: hyun | 성: sung | 수: soo | 우: woo | 희: hee | 준: joon | 훈: hoon | 경: kyung | 기: ki | 선: sun
`;

/** Phonetic names are written in kana. */
const JAPANESE = `
う: - | お: oh | っ: k p s t c | ん: m | ふ: fu | おお: o oh
しゃ: sha | しゅ: shu | しょ: sho | ちゃ: cha | ちゅ: chu | ちょ: cho | じゃ: ja | じゅ: ju | じょ: jo
きょ: kyo | きゅ: kyu | りょ: ryo | りゅ: ryu
`;

export function readLatinVariants(): Map<string, string[]> {
  const entries = [CYRILLIC, GREEK, CHINESE, KOREAN, JAPANESE].flatMap((table) =>
    table.trim().split(/ \| |\n/),
  );
  return new Map(
    entries.map((entry) => {
      const [letters = '', ...variants] = entry.split(/:? /);
      return [letters, variants.map((variant) => variant.replace('-', ''))];
    }),
  );
}
