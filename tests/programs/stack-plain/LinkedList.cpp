// LinkedList.cpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#include "LinkedList.h"

LinkedList::LinkedList() : head(NULL), length(0) {}

LinkedList::~LinkedList() {
    while (head != NULL) {
        removeFromHead();
    }
}

void LinkedList::addToHead(const std::string& data) {
    head = new Node(data, head);
    length++;
}

void LinkedList::removeFromHead() {
    Node* old = head;
    head = old->getNext();
    delete old;
    length--;
}

const std::string& LinkedList::get(int index) const {
    const Node* node = head;
    for (int i = 0; i < index; i++) {
        node = node->getNext();
    }
    return node->getData();
}

int LinkedList::size() const { return length; }
