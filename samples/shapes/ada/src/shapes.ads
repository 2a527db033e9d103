with C_Runtime; use C_Runtime;

package Shapes is
   pragma Suppress (All_Checks);

   function main return int;
end Shapes;
