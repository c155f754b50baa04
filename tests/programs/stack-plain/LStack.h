// LStack.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef LSTACK_H
#define LSTACK_H

#include "LinkedList.h"

class LStack {
public:
    void push(const std::string& item);
    void pop();
    // The bottom item has level 0. The level must be less than size().
    const std::string& itemAt(int level) const;
    int size() const;

private:
    LinkedList list;
};

#endif
