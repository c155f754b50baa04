// Node.hpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

template <typename T>
Node<T>::Node(const T& item, Node* rest) : value(item), next(rest)
{
}
