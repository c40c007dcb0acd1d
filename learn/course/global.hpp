// Course programs include this header, which has nothing in it.
#pragma once
