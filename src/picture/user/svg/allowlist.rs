//! The elements and attributes that a user's SVG may keep. Nothing else reaches a renderer.

pub const ELEMENTS: &str = "\
    svg g defs symbol use path rect circle ellipse line polyline polygon text tspan textPath image linearGradient \
    radialGradient stop pattern marker clipPath mask filter feBlend feColorMatrix feComponentTransfer feFuncR \
    feFuncG feFuncB feFuncA feComposite feConvolveMatrix feDiffuseLighting feSpecularLighting feDistantLight \
    fePointLight feSpotLight feDisplacementMap feDropShadow feFlood feGaussianBlur feMerge feMergeNode \
    feMorphology feOffset feTile feTurbulence";

/// They are drawn only where another element names them.
pub const DEFINITIONS: &str = "defs symbol linearGradient radialGradient pattern marker clipPath mask filter";

/// Those that only group others, and so can be a plain `g`.
pub const WRAPPERS: &str = "a switch";

pub const SCRIPTS: &str = "script handler iframe";

/// Silently dropping one of these would change the picture, so they are errors where they would show.
const REFUSED: [(&str, &str); 3] = [
    ("foreignObject", "a picture cannot hold a page; export it as a PNG"),
    ("feImage", "export the picture as a PNG"),
    ("animate animateTransform animateMotion set", "a card cannot move"),
];

pub const GEOMETRY: &str = "\
    id d points x y z x1 y1 x2 y2 cx cy r rx ry fx fy dx dy width height viewBox preserveAspectRatio \
    offset rotate gradientUnits gradientTransform spreadMethod clipPathUnits maskUnits maskContentUnits \
    patternUnits patternContentUnits patternTransform markerUnits markerWidth markerHeight refX refY orient \
    startOffset textLength lengthAdjust filterUnits primitiveUnits in in2 result mode type values operator \
    k1 k2 k3 k4 stdDeviation radius tableValues slope intercept amplitude exponent order kernelMatrix divisor \
    bias targetX targetY edgeMode preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent \
    azimuth elevation pointsAtX pointsAtY pointsAtZ limitingConeAngle scale xChannelSelector yChannelSelector \
    baseFrequency numOctaves seed stitchTiles";

/// These may also be set in CSS.
pub const PRESENTATION: &str = "\
    fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin \
    stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order opacity color stop-color \
    stop-opacity clip-path clip-rule mask mask-type filter flood-color flood-opacity lighting-color \
    color-interpolation-filters marker marker-start marker-mid marker-end mix-blend-mode isolation overflow \
    transform transform-origin display visibility shape-rendering image-rendering font font-family font-size \
    font-style font-weight text-anchor text-decoration letter-spacing word-spacing dominant-baseline \
    baseline-shift writing-mode";

/// Renderers read these only from a `style`.
pub const ONLY_IN_STYLE: &str = "mix-blend-mode isolation marker font";

pub fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn help_if_refused(element: &str) -> Option<&'static str> {
    REFUSED.iter().find(|(names, _)| has(names, element)).map(|(_, cure)| *cure)
}

pub enum ValueFault {
    /// It could lead to a file or an address.
    Outside,
    /// It calls a function that only browsers know, such as `color(display-p3 …)`.
    Unknown,
}

/// The id that `url(#id)` names. `Ok(None)` for a value that names nothing.
pub fn id_in(value: &str) -> Result<Option<&str>, ValueFault> {
    const FUNCTIONS: &str = "\
        rgb rgba hsl hsla matrix translate scale rotate skewx skewy drop-shadow blur brightness contrast grayscale \
        hue-rotate invert opacity saturate sepia";
    if let Some((inside, fallback)) = value.trim().strip_prefix("url(").and_then(|rest| rest.split_once(')'))
    {
        let id = inside.trim().trim_matches(['"', '\'']).strip_prefix('#').filter(|id| is_plain_id(id));
        return id
            .filter(|_| matches!(id_in_fallback(fallback), Ok(None)))
            .map(Some)
            .ok_or(ValueFault::Outside);
    }
    let name_before = |(at, _): (usize, &str)| {
        value[..at]
            .trim_end()
            .rsplit([' ', '\n', '\t', ',', '(', ')'])
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase()
    };
    let unknown: Vec<String> =
        value.match_indices('(').map(name_before).filter(|it| !has(FUNCTIONS, it)).collect();
    let could_load = |name: &String| ["url", "image", "src"].iter().any(|word| name.contains(word));
    match &unknown[..] {
        // CSS could spell `url` with escapes.
        _ if value.contains('\\') || unknown.iter().any(could_load) => Err(ValueFault::Outside),
        [] => Ok(None),
        _ => Err(ValueFault::Unknown),
    }
}

/// The colour after a `url(…)`, which may name nothing more.
fn id_in_fallback(value: &str) -> Result<Option<&str>, ValueFault> {
    if value.contains("url(") { Err(ValueFault::Outside) } else { id_in(value) }
}

/// Whether every renderer parses this id the same way.
pub fn is_plain_id(id: &str) -> bool {
    !id.is_empty() && id.chars().all(|letter| letter.is_alphanumeric() || "-_.:".contains(letter))
}
