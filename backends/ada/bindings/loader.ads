--  Opens the library at run time.
with Interfaces.C;
with System;

package $UNIT is
   pragma Preelaborate;

   --  Also raised by a call before Load_Library, or of a function that the library lacks.
   Load_Error : exception;

   --  Opens the library, such as "libz.so.1", for good. It may lack some of the symbols.
   procedure Load_Library (Path : String);

   --  Tells whether the function or variable with this name in C can be used.
   function Has_Symbol (Name : String) return Boolean;

   --  For the bindings themselves.
   function $ADDRESS (Index : Interfaces.C.int) return System.Address;
end $UNIT;
