use gadget::*;

fn main() {
    unsafe {
        //LOAD
        let mut status = OK;
        assert_eq!(open(c"x".as_ptr(), OPEN_READ | OPEN_WRITE, &mut status), OK);
        assert_eq!(status, LATE);
        assert_eq!(open(c"x".as_ptr(), !OPEN_WRITE & OPEN_LAST, &mut status), outcome(-5));
        assert_eq!(open_default(c"x".as_ptr()), 0);
        let mut b: crate_ = BOX_INIT();
        let (mut stored, mut text) = (0, [0; 8]);
        store(&mut stored, 9);
        assert_eq!((scaled(4), height()), (8, 6));
        format(text.as_mut_ptr(), 123);
        let sizes = size(text.as_ptr()) + literal_length(TITLE.as_ptr());
        let sum = set_long(1, 10) + set_const_char_ptr(2, c"abc".as_ptr()) + set_float(3, 4.5);
        println!("{} {stored} {sizes} {sum} {} {}", width(&mut b), version(), none(&1) + first(&4, 2));
    }
}
