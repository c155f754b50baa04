// LStack.cpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#include "LStack.h"

void LStack::push(const std::string& item) { list.addToHead(item); }

void LStack::pop() { list.removeFromHead(); }

const std::string& LStack::itemAt(int level) const { return list.get(list.size() - 1 - level); }

int LStack::size() const { return list.size(); }
