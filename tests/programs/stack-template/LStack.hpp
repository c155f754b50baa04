// LStack.hpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

template <typename T>
void LStack<T>::push(const T& item)
{
    items.push_front(item);
}

template <typename T>
T LStack<T>::pop()
{
    return items.pop_front();
}

template <typename T>
int LStack<T>::size() const
{
    return items.size();
}
