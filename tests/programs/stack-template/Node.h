// Node.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef NODE_H
#define NODE_H

template <typename T>
class Node
{
public:
    Node(const T& item, Node* rest);

    T value;
    Node* next;
};

#include "Node.hpp"
#endif
