// LinkedList.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef LINKEDLIST_H
#define LINKEDLIST_H

#include "Node.h"

template <typename T>
class LinkedList
{
public:
    LinkedList();
    ~LinkedList();
    void push_front(const T& item);
    // The list must not be empty.
    T pop_front();
    int size() const;

private:
    // Not copyable: the list owns its nodes.
    LinkedList(const LinkedList&);
    LinkedList& operator=(const LinkedList&);

    Node<T>* first;
    int count;
};

#include "LinkedList.hpp"
#endif
