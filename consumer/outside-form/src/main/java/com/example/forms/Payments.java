package com.example.forms;

import java.util.List;

import org.springframework.data.repository.CrudRepository;

public interface Payments extends CrudRepository<Payment, PaymentId> {

	List<Payment> findByInvoice(OrderId invoice);

}
