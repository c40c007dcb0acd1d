// Code that is written over lanes (Float, Int, Word and Wide) is compiled with plain numbers for
// the plain loop, and with vectors for each target of the vector kernel. Such a file ends in
// .inl.hpp, and its guard follows RST_TOGGLE, which tiles/kernel.cpp flips to let it in again for
// each target.
#ifdef HWY_TARGET_INCLUDE
#include "pipeline/lanes/vector.inl.hpp"
#else
#include "pipeline/lanes/scalar.hpp"
#endif
