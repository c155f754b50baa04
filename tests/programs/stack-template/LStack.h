// LStack.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef LSTACK_H
#define LSTACK_H

#include "LinkedList.h"

template <typename T>
class LStack
{
public:
    void push(const T& item);
    // The stack must not be empty.
    T pop();
    int size() const;

private:
    LinkedList<T> items;
};

#include "LStack.hpp"
#endif
