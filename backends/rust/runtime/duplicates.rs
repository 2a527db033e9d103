pub fn strdup<T: Byte + Number>(s: &[impl Byte]) -> Vec<T> {
    strndup(s, usize::MAX)
}

pub fn strndup<T: Byte + Number>(s: &[impl Byte], limit: usize) -> Vec<T> {
    let mut duplicate = zeros(strnlen(s, limit) + 1);
    if let Some((_, characters)) = duplicate.split_last_mut() {
        characters.copy_from_slice(recast(&s[..characters.len()]));
    }
    duplicate
}
