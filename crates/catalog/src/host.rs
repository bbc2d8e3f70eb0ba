//! The time and the seeds, which come from wherever Fogbound is running.

/// A source of the time and of seeds.
pub trait Host {
    /// The seconds since 1970-01-01 00:00 UTC.
    fn now(&self) -> i64;

    /// The local date as the number `YYYYMMDD`, which is the seed of the daily level.
    fn today(&self) -> u64;

    /// A seed that nobody can know beforehand.
    fn draw_seed(&self) -> u64;

    /// 64 bits that nobody can find by trying all seeds, as a seed may have only 32.
    fn draw_secret(&self) -> u64 {
        self.draw_seed() << 32 ^ self.draw_seed()
    }

    /// 128 such bits, in hexadecimal.
    fn draw_token(&self) -> String {
        format!("{:016x}{:016x}", self.draw_secret(), self.draw_secret())
    }
}
