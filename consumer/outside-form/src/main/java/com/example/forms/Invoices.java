package com.example.forms;

import org.springframework.data.repository.CrudRepository;

public interface Invoices extends CrudRepository<Invoice, OrderId> {

}
