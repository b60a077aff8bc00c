//! A colour of ink, and the names that have one.

use std::fmt;

use crate::text::{Problem, Result, normalize};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(pub u32);

/// Each with its name in English first. Colours of other names take them in this order.
const NAMED: [(Shade, &str); 16] = [
    (
        Shade(0xdf2b35),
        "red rot rouge rojo roja rosso vermelho rood röd rød punainen czerwony červená červený piros roșu crvena kırmızı \
         merah đỏ красный червоний червен κόκκινο אדום أحمر احمر قرمز लाल แดง 赤 あか レッド 红 紅 빨강 빨간",
    ),
    (
        Shade(0xffc21a),
        "yellow gelb jaune amarillo amarilla giallo amarelo geel gul keltainen żółty žlutá žlutý sárga galben žuta sarı \
         kuning vàng жёлтый желтый жовтий жълт κίτρινο צהוב أصفر اصفر زرد पीला เหลือง 黄 黃 き きいろ イエロー 노랑 노란",
    ),
    (
        Shade(0x2fa84f),
        "green grün gruen vert verde groen grön grøn grønn vihreä zielony zelená zelený zöld zelena yeşil hijau lục lá \
         зелёный зеленый зелений зелен πράσινο ירוק أخضر اخضر سبز हरा เขียว 緑 みどり グリーン 绿 綠 초록 녹",
    ),
    (
        Shade(0x1b6fdc),
        "blue blau bleu azul blu blauw blå sininen niebieski modrá modrý kék albastru plava mavi biru lam dương синий \
         синій син μπλε כחול أزرق ازرق آبی नीला น้ำเงิน 青 あお ブルー 蓝 藍 파랑 파란",
    ),
    (Shade(0xf25ca2), "pink rosa rose magenta roze różowy розовый рожевий ピンク 桃 粉 粉红 분홍"),
    (Shade(0x0fa3a3), "teal turquoise türkis turquesa turkusowy бирюзовый бірюзовий"),
    (
        Shade(0xf77f1b),
        "orange naranja arancione laranja oranje pomarańczowy оранжевый помаранчевий オレンジ 橙 주황",
    ),
    (
        Shade(0x8347d1),
        "purple violet lila violett morado violeta viola roxo paars fioletowy фиолетовый фіолетовий 紫 보라",
    ),
    (
        Shade(0x9c6233),
        "brown braun marrón marron marrone marrom bruin brązowy коричневый коричневий 茶 棕 갈",
    ),
    (Shade(0x9bd62b), "lime"),
    (Shade(0x6fd0f5), "cyan sky celeste azzurro голубой блакитний 水"),
    (Shade(0x243b8f), "navy indigo"),
    (Shade(0xb4bcc8), "silver grey gray grau silber gris plata grigio cinza szary серый сірий 灰"),
    (Shade(0xd4a017), "gold oro dorado złoty золотой золотий 金"),
    (Shade::INK, "black schwarz noir negro nero preto zwart czarny чёрный черный чорний 黒 黑 검정"),
    (Shade::WHITE, "white weiß weiss blanc blanco bianco branco wit biały белый білий 白 하양"),
];

impl Shade {
    pub const WHITE: Self = Self(0xffffff);
    pub const BLACK: Self = Self(0);
    /// The near black of outlines and text.
    pub const INK: Self = Self(0x1d1b2e);

    pub fn all_named() -> impl Iterator<Item = Self> + Clone {
        NAMED.iter().map(|(shade, _)| *shade)
    }

    pub fn english_names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().filter_map(|(_, names)| names.split(' ').next())
    }

    /// Takes a normalized name, such as `red` or `dark-red`.
    pub fn named(name: &str) -> Option<Self> {
        const DARK: [&str; 4] = ["dark", "dunkel", "oscuro", "foncé"];
        const LIGHT: [&str; 4] = ["light", "hell", "claro", "clair"];
        let of_word = |word: &str| {
            // German joins "dark" on, and several languages of Asia the word for "colour".
            let word = word.trim_start_matches("dunkel").trim_start_matches("hell").trim_start_matches("สี");
            let word = word.trim_end_matches(['色', '색']);
            NAMED.iter().find(|(_, names)| names.split(' ').any(|name| name == word))
        };
        let (shade, _) = *name.rsplit('-').find_map(of_word)?;
        let is = |tones: [&str; 4]| {
            tones.iter().any(|tone| name.starts_with(tone) || name.ends_with(&format!("-{tone}")))
        };
        Some(match (is(DARK), is(LIGHT)) {
            (true, _) => shade.darker(),
            (_, true) => shade.mixed(Self::WHITE, 0.45),
            _ => shade,
        })
    }

    /// A name, `#f80` or `#ff8800`.
    pub fn read(written: &str) -> Result<Self> {
        let digits = written.strip_prefix('#').unwrap_or(written);
        let six = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            _ => digits.to_owned(),
        };
        let is_hex = six.len() == 6 && six.chars().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(&six, 16).ok().filter(|_| is_hex);
        number.map(Self).or_else(|| Self::named(&normalize(written))).ok_or_else(|| {
            Problem::load(format!("`{written}` is not a shade"))
                .suggest(written, Self::english_names())
                .help("write a name such as `orange`, or red, green and blue as in `#ff8800`")
        })
    }

    fn channels(self) -> [f32; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue].map(f32::from)
    }

    /// Blends in `share` of the other shade, from 0 to 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        Self(pairs.fold(0, |all, (own, other)| all << 8 | (own + (other - own) * share).round() as u32))
    }

    pub fn darker(self) -> Self {
        self.mixed(Self::INK, 0.35)
    }

    /// The ratio that WCAG defines, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let light = |shade: Self| {
            let linear =
                |part: f32| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
            let [red, green, blue] = shade.channels().map(|channel| linear(channel / 255.0));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (light(self) / light(other)).max(light(other) / light(self))
    }

    /// White or black, whichever can be read on this shade.
    pub fn for_text(self) -> Self {
        if self.contrast(Self::WHITE) >= 4.5 { Self::WHITE } else { Self::BLACK }
    }
}

impl fmt::Display for Shade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}
