// LinkedList.hpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

template <typename T>
LinkedList<T>::LinkedList() : first(0), count(0)
{
}

template <typename T>
LinkedList<T>::~LinkedList()
{
    while (count > 0)
        pop_front();
}

template <typename T>
void LinkedList<T>::push_front(const T& item)
{
    first = new Node<T>(item, first);
    ++count;
}

template <typename T>
T LinkedList<T>::pop_front()
{
    Node<T>* node = first;
    T item = node->value;
    first = node->next;
    delete node;
    --count;
    return item;
}

template <typename T>
int LinkedList<T>::size() const
{
    return count;
}
