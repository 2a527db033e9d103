// The settings under which every unit behaves as C does.
{$mode objfpc}{$longstrings on}{$goto on}{$inline on}{$pointermath on}{$typedaddress on}
{$overflowchecks off}{$rangechecks off}{$iochecks off}{$implicitexceptions off}
{$modeswitch autoderef}{$assertions on}{$packrecords c}{$minfpconstprec 64}
// Turning a recursive call into a jump would end the life of locals whose address it is given.
{$optimization notailrec}
// C code does on purpose what these messages are about.
{$warnings off}{$notes off}{$hints off}
{$if not (defined(cpux86_64) and defined(linux))}
  {$fatal this code has the C layouts of x86-64 Linux}
{$endif}
