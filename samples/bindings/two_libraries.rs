// Uses libgit2 and libuv together, through bindings made with --namespace git2 and --namespace uv.
use std::ffi::CStr;

fn main() {
    unsafe {
        let mut id = git2::git_oid { id: [0; 20] };
        assert!(git2::git_libgit2_init() > 0);
        assert_eq!(git2::git_oid_fromstrp(&mut id, c"c0ffee".as_ptr()), 0);
        assert_eq!(uv::uv_run(uv::uv_default_loop(), uv::UV_RUN_DEFAULT), 0);
        let hex = CStr::from_ptr(git2::git_oid_tostr_s(&id)).to_string_lossy();
        println!("{} {}", &hex[..6], CStr::from_ptr(uv::uv_err_name(uv::UV_ENOENT)).to_string_lossy());
    }
}
