// LinkedList.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef LINKEDLIST_H
#define LINKEDLIST_H

#include "Node.h"

class LinkedList {
public:
    LinkedList();
    ~LinkedList();
    void addToHead(const std::string& data);
    // The list must not be empty.
    void removeFromHead();
    // The head has index 0. The index must be less than size().
    const std::string& get(int index) const;
    int size() const;

private:
    // Not copyable: the list owns its nodes.
    LinkedList(const LinkedList&);
    LinkedList& operator=(const LinkedList&);

    Node* head;
    int length;
};

#endif
