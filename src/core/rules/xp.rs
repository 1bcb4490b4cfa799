//! Experience points.

/// SRD 5.1, Experience Points by Challenge Rating. A rating between two rows takes the lower.
pub fn for_challenge(rating: f32) -> u32 {
    const WHOLE: [u32; 30] = [
        200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000, 15_000,
        18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000,
        155_000,
    ];
    match rating {
        1.0.. => WHOLE[(rating as usize).min(WHOLE.len()) - 1],
        0.5.. => 100,
        0.25.. => 50,
        0.125.. => 25,
        _ => 10,
    }
}
