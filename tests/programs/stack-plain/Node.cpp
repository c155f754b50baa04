// Node.cpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#include "Node.h"

Node::Node(const std::string& data, Node* next) : data(data), next(next) {}

const std::string& Node::getData() const { return data; }

Node* Node::getNext() const { return next; }
