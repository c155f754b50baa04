// Node.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef NODE_H
#define NODE_H

#include <string>

class Node {
public:
    Node(const std::string& data, Node* next);
    const std::string& getData() const;
    Node* getNext() const;

private:
    std::string data;
    Node* next;
};

#endif
