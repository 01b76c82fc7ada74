//! A short form for the methods of vector types.

/// Implements each method by one expression.
macro_rules! methods {
    ($wrap:ident; $(fn $name:ident($($argument:ident: $type:ty),+) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),+) -> $result {
            $wrap!($body)
        }
    )+};
}

macro_rules! plain {
    ($body:expr) => {
        $body
    };
}
